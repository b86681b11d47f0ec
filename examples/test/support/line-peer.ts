/** The far end of a stream of lines, written apart from the example so that the two check each other. */
export function linePeer(input, output) {
  output.on("error", () => {});
  return {
    start(receiver) {
      let partial = "";
      let failure = null;
      input.setEncoding("utf8");
      input.on("data", (text) => {
        const lines = text.split("\n");
        lines[0] = partial + lines[0];
        partial = lines.pop();
        for (const line of lines) receiver.frame(line);
      });
      input.on("error", (error) => {
        failure = error;
      });
      input.on("close", () => receiver.closed(failure ?? undefined));
    },
    send: (data) => void output.write(`${data}\n`),
    close: async () => void output.end(),
  };
}
