export type Sender = "client" | "host";

export const peerOf = (side: Sender): Sender => (side === "host" ? "client" : "host");
