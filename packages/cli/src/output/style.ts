import { styleText } from "node:util";
import type { Env, Output } from "../io.js";

export type Style = "bold" | "dim" | "italic" | "strikethrough" | "red" | "green" | "yellow" | "cyan";
export type Paint = (style: Style | undefined, text: string) => string;

/** Styles text if the stream is a terminal whose user wants that. */
export function painter(stream: Output, env: Env): Paint {
  const isWanted = stream.isTTY && !env.NO_COLOR && env.TERM !== "dumb";
  return (style, text) => (isWanted && style && text ? styleText(style, text, { validateStream: false }) : text);
}
