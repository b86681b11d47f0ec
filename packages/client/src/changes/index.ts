export type { FileChange, ReadChangesOptions } from "./file-changes.js";
export { previewToolCall, type ToolCallPreview } from "./preview.js";
