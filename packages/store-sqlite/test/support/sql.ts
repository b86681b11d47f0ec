import Database from "libsql";

/** Runs statements on a file as another program would, and gives the last one's rows. */
export function sql(path, ...statements) {
  const db = new Database(":memory:");
  db.prepare("ATTACH ? AS file").run(path);
  try {
    return statements.map((statement) => db.prepare(statement).all()).at(-1);
  } finally {
    db.exec("DETACH file");
    db.close();
  }
}
