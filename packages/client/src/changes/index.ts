export { type AnnotationsHandle, type NewAnnotation, openAnnotations } from "./annotations.js";
export { openChanges } from "./changes.js";
export type { FileChange, ReadChangesOptions } from "./file-changes.js";
export { previewToolCall, type ToolCallPreview } from "./preview.js";
export type * from "./types.js";
