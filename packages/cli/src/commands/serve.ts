import { aborted, type Context } from "../context.js";
import { ExitCode, Failure, reasonOf, usage } from "../failure.js";
import { startTestHost } from "../host/test-host.js";
import { Recorder } from "../transcript/recorder.js";

export interface ServeOptions {
  port?: number;
  token?: string;
  allowOrigin?: string[];
  habits?: "spec" | "vscode";
  record?: string;
}

export async function serve(context: Context, options: ServeOptions): Promise<void> {
  const { print, signal } = context;
  const { port, token, habits, allowOrigin: allowedOrigins } = options;
  if (token === "") throw usage("--token is empty. Give a token, or leave the option out.");
  const served = await startTestHost({ habits }, { port, token, allowedOrigins }).catch((error: unknown) => {
    throw new Failure(ExitCode.Failed, `Can't listen on port ${port ?? 0}: ${reasonOf(error)}. Choose another --port.`);
  });
  let recorder: Recorder | undefined;
  try {
    recorder = options.record === undefined ? undefined : new Recorder(context, options.record);
    if (recorder) served.host.onFrame(({ connection, from, frame }) => recorder?.add(connection, from, frame));
    print.line(served.url);
    print.progress(`The test host is listening${token ? ", for clients with the token" : ""}. Ctrl-C stops it.`);
    await aborted(signal);
  } finally {
    await served.close();
    recorder?.close();
  }
}
