// Generated from types/ by `pnpm generate`. Do not edit.

import type { SessionStatus } from "./constants.js";

export interface ActionEnvelope {
  channel: URI;
  action: StateAction;
  /** Rises across the whole host, so gaps within a channel are normal. */
  serverSeq: number;
  /** Absent when the host itself acted. */
  origin?: ActionOrigin;
  /** Present when the host refused the action, which must then not be applied. */
  rejectionReason?: string;
}

/** The dispatch that an action answers. */
export interface ActionOrigin {
  clientId: string;
  clientSeq: number;
}

export interface ActiveTurn {
  id: string;
  message: Message;
  responseParts: ResponsePart[];
  /** ISO 8601. */
  startedAt: string;
  usage?: UsageInfo;
}

/** Each is offered by being present. */
export interface AgentCapabilities {
  multipleChats?: MultipleChatsCapability;
  multipleWorkingDirectories?: MultipleWorkingDirectoriesCapability;
}

export interface AgentCustomization {
  id: string;
  uri: URI;
  name: string;
  type: "agent";
  icons?: Icon[];
  /** The part of the file at `uri` that defines it. */
  range?: TextRange;
  enabled?: boolean;
  description?: string;
  disableModelInvocation?: boolean;
  disableUserInvocation?: boolean;
  model?: string;
  tools?: string[];
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export interface AgentInfo {
  /** The id to pass to `createSession`. */
  provider: string;
  displayName: string;
  description: string;
  models: SessionModelInfo[];
  protectedResources?: ProtectedResourceMetadata[];
  customizations?: Customization[];
  capabilities?: AgentCapabilities;
}

/** Picks a custom agent by the `uri` of its `AgentCustomization`. */
export interface AgentSelection {
  uri: URI;
}

/** The groups of MCP methods that the server's channel serves. Each is offered by being present. */
export interface AhpMcpUiHostCapabilities {
  serverTools?: {
    listChanged?: boolean;
  };
  serverResources?: {
    listChanged?: boolean;
  };
  logging?: Record<string, unknown>;
  sampling?: {
    tools?: Record<string, unknown>;
  };
}

/**
 * A thread of comments on a file, or on a range in it.
 * @experimental
 */
export interface Annotation {
  id: string;
  origin: AnnotationOrigin;
  resource: URI;
  resolved: boolean;
  entries: AnnotationEntry[];
  range?: TextRange;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

/** @experimental */
export interface AnnotationEntry {
  id: string;
  text: StringOrMarkdown;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

/**
 * Where the annotated content came from.
 * @experimental
 */
export interface AnnotationOrigin {
  session: URI;
  chat?: URI;
  turnId?: string;
}

/** @experimental */
export interface AnnotationsEntryRemovedAction {
  type: "annotations/entryRemoved";
  annotationId: string;
  entryId: string;
}

/** @experimental */
export interface AnnotationsEntrySetAction {
  type: "annotations/entrySet";
  annotationId: string;
  entry: AnnotationEntry;
}

/** @experimental */
export interface AnnotationsRemovedAction {
  type: "annotations/removed";
  annotationId: string;
}

/** @experimental */
export interface AnnotationsSetAction {
  type: "annotations/set";
  annotation: Annotation;
}

/** @experimental */
export interface AnnotationsState {
  annotations: Annotation[];
}

/** @experimental */
export interface AnnotationsSummary {
  /** The annotations channel. */
  resource: URI;
  annotationCount: number;
  entryCount: number;
}

/**
 * Changes only the fields that it gives.
 * @experimental
 */
export interface AnnotationsUpdatedAction {
  type: "annotations/updated";
  annotationId: string;
  origin?: AnnotationOrigin;
  resource?: URI;
  range?: TextRange;
  resolved?: boolean;
}

export interface AuthRequiredErrorData {
  resources: ProtectedResourceMetadata[];
}

export interface AuthRequiredParams {
  channel: URI;
  resource: ProtectedResourceMetadata;
  reason?: AuthRequiredReason;
}

export type AuthRequiredReason = "required" | "expired" | (string & {});

export interface AuthenticateParams {
  channel: "ahp-root://";
  resource: string;
  /** An empty token revokes the one sent before. */
  token: string;
  scopes?: string[];
  /**
   * Seconds that the token has left.
   * @since 1.0.0
   */
  expiresIn?: number;
  /**
   * The only consumer that may use the token. Give it again whenever the token is sent again.
   * @since 1.1.0
   */
  target?: AuthenticateTarget;
  /**
   * Opaque. It lets the host tell a new account from a new token.
   * @since 1.1.0
   */
  accountId?: string;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export type AuthenticateResult = Record<string, unknown>;

/** @since 1.1.0 */
export type AuthenticateTarget = McpServerAuthenticateTarget;

/**
 * @since 1.0.0
 * @experimental
 */
export interface AutomationAfterDateCondition {
  kind: "afterDate";
  /** ISO 8601. */
  date: string;
}

/**
 * @since 1.0.0
 * @experimental
 */
export interface AutomationAfterRunsCondition {
  kind: "afterRuns";
  max: number;
}

/** @experimental */
export interface AutomationCancelledRunLifecycle {
  createdAt: string;
  completedAt: string;
  status: "cancelled";
  startedAt?: string;
}

/**
 * Each is offered by being present.
 * @experimental
 */
export interface AutomationCapabilities {
  create?: AutomationCreateCapability;
  schedules?: AutomationScheduleCapabilities;
  runCancellation?: AutomationRunCancellationCapability;
  /** How many finished runs an entry lists. */
  runHistoryLimit?: number;
  /** @since 1.0.0 */
  customizations?: AutomationCustomizationsCapability;
}

/** @experimental */
export interface AutomationCompletedRunLifecycle {
  createdAt: string;
  completedAt: string;
  status: "completed";
  startedAt: string;
  /** Summed over the run's sessions. */
  usage?: UsageInfo;
}

/** @experimental */
export type AutomationCreateCapability = Record<string, unknown>;

/**
 * Changes no state: the host answers with `automation/set`.
 * @experimental
 */
export interface AutomationCreateRequestedAction {
  type: "automation/createRequested";
  /** An `ahp-automation:` URI, which the client chooses. */
  resource: URI;
  definition: AutomationDefinition;
}

/**
 * @since 1.0.0
 * @experimental
 */
export type AutomationCustomizationsCapability = Record<string, unknown>;

/** @experimental */
export interface AutomationDefinition {
  title: string;
  /** Opens every run. Its origin must be `automation`. */
  message: Message;
  session: AutomationSessionTemplate;
  /** Whether triggers fire. A manual run works either way. */
  enabled: boolean;
  triggers: AutomationTrigger[];
  /**
   * Meeting any one turns `enabled` off. At most one of each kind.
   * @since 1.0.0
   */
  disableConditions?: AutomationDisableCondition[];
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

/**
 * Each field that is given replaces the old value whole.
 * @experimental
 */
export interface AutomationDefinitionPatch {
  title?: string;
  /** Opens every run. Its origin must be `automation`. */
  message?: Message;
  session?: AutomationSessionTemplate;
  /** Whether triggers fire. A manual run works either way. */
  enabled?: boolean;
  triggers?: AutomationTrigger[];
  /**
   * Meeting any one turns `enabled` off. At most one of each kind.
   * @since 1.0.0
   */
  disableConditions?: AutomationDisableCondition[];
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

/**
 * @since 1.0.0
 * @experimental
 */
export type AutomationDisableCondition = AutomationAfterRunsCondition | AutomationAfterDateCondition;

/**
 * A saved prompt that the host runs on a schedule, on an event or on request.
 * @experimental
 */
export interface AutomationEntry {
  /** Names the automation. It is not a channel. */
  resource: URI;
  definition: AutomationDefinition;
  /** Newest first. */
  runs: AutomationRunSummary[];
  /** What is allowed right now, whatever the capabilities say. */
  operations: AutomationOperation[];
  /** ISO 8601. */
  createdAt: string;
  /** ISO 8601. */
  modifiedAt: string;
  /** ISO 8601. In the past while a missed run is still owed. */
  nextRunAt?: string;
  /** Present when `fetchAutomationRuns` can load older runs. */
  runsNextCursor?: string;
  /**
   * The scheduled runs that count towards an `afterRuns` condition.
   * @since 1.0.0
   */
  runCount?: number;
  /**
   * The host's copies of the template's plugins.
   * @since 1.0.0
   */
  customizations?: PluginCustomization[];
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

/**
 * Fires on the chosen `events` of the trigger definition that `type` names.
 * @experimental
 */
export interface AutomationEventTrigger {
  type: string;
  title: string;
  events: AutomationTriggerEventDefinition[];
  kind: "event";
  id: string;
  description?: string;
  config?: Record<string, unknown>;
}

/** @experimental */
export interface AutomationFailedRunLifecycle {
  createdAt: string;
  completedAt: string;
  status: "failed";
  error: ErrorInfo;
  startedAt?: string;
}

/** @experimental */
export interface AutomationManualRunOrigin {
  kind: "manual";
}

/**
 * Whether firings that were missed are forgotten, or made up for by one run.
 * @experimental
 */
export type AutomationMisfirePolicy = "skip" | "runOnce" | (string & {});

/** @experimental */
export type AutomationOperation = "update" | "remove" | "run" | (string & {});

/** @experimental */
export interface AutomationPendingRunLifecycle {
  status: "pending";
  createdAt: string;
}

/** @experimental */
export interface AutomationRemovedAction {
  type: "automation/removed";
  resource: URI;
}

/**
 * Changes no state. The run may still complete or fail before the host can stop it.
 * @experimental
 */
export interface AutomationRunCancelRequestedAction {
  type: "automationRun/cancelRequested";
}

/** @experimental */
export type AutomationRunCancellationCapability = Record<string, unknown>;

/**
 * `completed`, `failed` and `cancelled` are final. All times are ISO 8601.
 * @experimental
 */
export type AutomationRunLifecycle =
  | AutomationPendingRunLifecycle
  | AutomationRunningRunLifecycle
  | AutomationCompletedRunLifecycle
  | AutomationFailedRunLifecycle
  | AutomationCancelledRunLifecycle;

/** @experimental */
export interface AutomationRunLifecycleChangedAction {
  type: "automationRun/lifecycleChanged";
  lifecycle: AutomationRunLifecycle;
}

/** @experimental */
export type AutomationRunOrigin = AutomationManualRunOrigin | AutomationTriggeredRunOrigin;

/** @experimental */
export interface AutomationRunPrimarySessionChangedAction {
  type: "automationRun/primarySessionChanged";
  primarySession?: URI;
}

/** @experimental */
export interface AutomationRunSessionRemovedAction {
  type: "automationRun/sessionRemoved";
  session: URI;
}

/** @experimental */
export interface AutomationRunSessionSetAction {
  type: "automationRun/sessionSet";
  session: URI;
}

/** @experimental */
export interface AutomationRunState {
  /** The run's channel. */
  resource: URI;
  automation: URI;
  origin: AutomationRunOrigin;
  lifecycle: AutomationRunLifecycle;
  sessions: URI[];
  /** The session to show first. */
  primarySession?: URI;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

/** @experimental */
export interface AutomationRunSummary {
  /** The run's channel. */
  resource: URI;
  automation: URI;
  origin: AutomationRunOrigin;
  lifecycle: AutomationRunLifecycle;
  sessionCount: number;
  /** The session to show first. */
  primarySession?: URI;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

/**
 * A run that waits for the user is still running.
 * @experimental
 */
export interface AutomationRunningRunLifecycle {
  status: "running";
  createdAt: string;
  startedAt: string;
}

/** @experimental */
export interface AutomationSchedule {
  /** Cron with five fields: minute, hour, day, month and weekday. */
  expression: string;
  /** An IANA name, such as `Europe/Paris`. */
  timeZone: string;
}

/** @experimental */
export interface AutomationScheduleCapabilities {
  minIntervalMinutes?: number;
}

/** @experimental */
export interface AutomationScheduleTrigger {
  kind: "schedule";
  id: string;
  schedule: AutomationSchedule;
  /** Absent means `runOnce`. */
  misfirePolicy?: AutomationMisfirePolicy;
}

/** @experimental */
export interface AutomationSessionOrigin {
  kind: "automation";
  automation: URI;
  run: URI;
}

/** @experimental */
export interface AutomationSessionTemplate {
  provider?: string;
  model?: ModelSelection;
  agent?: AgentSelection;
  workingDirectories?: URI[];
  config?: Record<string, unknown>;
  /**
   * Needs the `customizations` capability.
   * @since 1.0.0
   */
  customizations?: ClientPluginCustomization[];
}

/** @experimental */
export interface AutomationSetAction {
  type: "automation/set";
  automation: AutomationEntry;
}

/** @experimental */
export interface AutomationState {
  /** VS Code 1.135 calls this list `automations`. */
  entries: AutomationEntry[];
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

/** @experimental */
export type AutomationTrigger = AutomationScheduleTrigger | AutomationEventTrigger;

/**
 * A kind of event trigger that the host offers.
 * @experimental
 */
export interface AutomationTriggerDefinition {
  type: string;
  title: string;
  events: AutomationTriggerEventDefinition[];
  description?: string;
  configSchema?: ConfigSchema;
}

/** @experimental */
export interface AutomationTriggerEventDefinition {
  id: string;
  title: string;
  description?: string;
}

/** @experimental */
export interface AutomationTriggeredRunOrigin {
  kind: "trigger";
  triggerId: string;
  /** When it was due, in ISO 8601. */
  scheduledFor?: string;
  /** It stands in for a firing that was missed. */
  catchUp?: boolean;
  event?: Record<string, unknown>;
}

/**
 * Changes no state: the host answers with `automation/set`.
 * @experimental
 */
export interface AutomationUpdateRequestedAction {
  type: "automation/updateRequested";
  resource: URI;
  changes: AutomationDefinitionPatch;
}

/** @since 1.0.0 */
export interface BackgroundShellWork {
  id: string;
  label: string;
  /** ISO 8601. */
  startedAt: string;
  kind: "shell";
  command: string;
  terminal?: URI;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

/** @since 1.0.0 */
export interface BackgroundSubagentWork {
  id: string;
  label: string;
  /** ISO 8601. */
  startedAt: string;
  kind: "subagent";
  chat: URI;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

/**
 * Work that can outlast the turn that began it.
 * @since 1.0.0
 */
export type BackgroundWork = BackgroundShellWork | BackgroundSubagentWork;

/**
 * @since 1.0.0
 * @experimental
 */
export interface CanvasReference {
  /** The canvas's channel. */
  resource: URI;
}

/**
 * A live page that an extension shows beside a chat.
 * @since 1.0.0
 * @experimental
 */
export interface CanvasState {
  instanceId: string;
  extensionId: string;
  /** Which of the extension's kinds of canvas this is. */
  canvasId: string;
  extensionName?: string;
  title?: string;
  status?: string;
  /** What hosts before 1.1.0 call `uri`. Read `uri ?? url`. */
  url?: URI;
  /**
   * The page, which `resourceRead` can fetch. Absent while it is unavailable. Don't log it, or keep it past a
   * restart.
   * @since 1.1.0
   */
  uri?: URI;
}

/**
 * Replaces the whole state.
 * @since 1.0.0
 * @experimental
 */
export interface CanvasStateChangedAction {
  type: "canvas/stateChanged";
  canvas: CanvasState;
}

/** Lines added, lines deleted and files touched. */
export interface ChangesSummary {
  additions?: number;
  deletions?: number;
  files?: number;
}

/** A view of changed files that can be subscribed to. */
export interface Changeset {
  label: string;
  /** Expand it (RFC 6570) to get the channel. Skip one that has variables you don't know. */
  uriTemplate: string;
  changeKind: string;
  description?: string;
  capabilities?: ChangesetCapabilities;
}

export interface ChangesetCapabilities {
  /** Present if files can be marked as reviewed. */
  review?: Record<string, unknown>;
}

export interface ChangesetClearedAction {
  type: "changeset/cleared";
}

/** Replaces all the files. */
export interface ChangesetContentChangedAction {
  type: "changeset/contentChanged";
  files: ChangesetFile[];
  operations?: ChangesetOperation[];
}

export interface ChangesetFile {
  id: string;
  edit: FileEdit;
  reviewed?: boolean;
  /** @since 1.1.0 */
  status?: ChangesetFileStatus;
  /**
   * Repeat it in an operation's target, which then fails with `Conflict` if the file has changed since.
   * @since 1.1.0
   */
  nonce?: string;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export interface ChangesetFileRemovedAction {
  type: "changeset/fileRemoved";
  fileId: string;
}

export interface ChangesetFileSetAction {
  type: "changeset/fileSet";
  file: ChangesetFile;
}

/**
 * A set of bits. The only one so far says that the file is being edited.
 * @since 1.1.0
 */
export type ChangesetFileStatus = number;

export interface ChangesetFilesReviewChangedAction {
  type: "changeset/filesReviewChanged";
  /** File ids. */
  files: string[];
  reviewed: boolean;
}

/** Something that `invokeChangesetOperation` can do, such as a revert. */
export interface ChangesetOperation {
  id: string;
  label: string;
  scopes: ChangesetOperationScope[];
  description?: string;
  /** Show this, and get a yes, before invoking. */
  confirmation?: StringOrMarkdown;
  icon?: string;
  group?: string;
  /** Absent means `idle`. */
  status?: ChangesetOperationStatus;
  error?: ErrorInfo;
}

/** Something to open once the operation is done. */
export interface ChangesetOperationFollowUp {
  content: ContentRef;
  /** Open it outside the client, as in a browser. */
  external?: boolean;
}

export type ChangesetOperationScope = "changeset" | "resource" | "range" | (string & {});

export type ChangesetOperationStatus = "idle" | "running" | "error" | "disabled" | (string & {});

export interface ChangesetOperationStatusChangedAction {
  type: "changeset/operationStatusChanged";
  operationId: string;
  status: ChangesetOperationStatus;
  error?: ErrorInfo;
}

export type ChangesetOperationTarget =
  | {
      kind: "resource";
      resource: URI;
      side?: "before" | "after";
      /**
       * The `nonce` of the `ChangesetFile`.
       * @since 1.1.0
       */
      nonce?: string;
    }
  | {
      kind: "range";
      resource: URI;
      range: TextRange;
      side?: "before" | "after";
      /**
       * The `nonce` of the `ChangesetFile`.
       * @since 1.1.0
       */
      nonce?: string;
    };

export interface ChangesetOperationsChangedAction {
  type: "changeset/operationsChanged";
  operations?: ChangesetOperation[];
}

export interface ChangesetState {
  status: ChangesetStatus;
  files: ChangesetFile[];
  error?: ErrorInfo;
  operations?: ChangesetOperation[];
}

/** During `recomputing`, which 1.0.0 added, `files` still holds the last result. */
export type ChangesetStatus = "computing" | "recomputing" | "ready" | "error" | (string & {});

export interface ChangesetStatusChangedAction {
  type: "changeset/statusChanged";
  status: ChangesetStatus;
  error?: ErrorInfo;
}

/**
 * @since 1.1.0
 * @experimental
 */
export interface ChannelCreditParams {
  channel: URI;
  /** The total so far, which starts again from zero after a reconnect. */
  consumedBytes: number;
}

/**
 * @since 1.1.0
 * @experimental
 */
export interface ChannelFrameParams {
  channel: URI;
  /** The next piece of one message's JSON text. */
  data: string;
  /** This piece completes the message. */
  final?: boolean;
}

/**
 * The first message of a windowed subscription.
 * @since 1.1.0
 * @experimental
 */
export interface ChannelSnapshotParams {
  channel: URI;
  snapshot: Snapshot;
}

export interface ChatActivityChangedAction {
  type: "chat/activityChanged";
  activity?: string;
}

/** @since 1.0.0 */
export interface ChatBackgroundWorkRemovedAction {
  type: "chat/backgroundWorkRemoved";
  id: string;
}

/** @since 1.0.0 */
export interface ChatBackgroundWorkSetAction {
  type: "chat/backgroundWorkSet";
  work: BackgroundWork;
}

/**
 * @since 1.0.0
 * @experimental
 */
export interface ChatCanvasesChangedAction {
  type: "chat/canvasesChanged";
  /** Leave it out to remove the list. Some hosts send `null` for that. */
  canvases?: CanvasReference[];
}

/** @since 1.0.0 */
export interface ChatChangesetsChangedAction {
  type: "chat/changesetsChanged";
  /** Leave it out to remove the list. Some hosts send `null` for that. */
  changesets?: Changeset[];
}

/**
 * Changes the chat's own settings, even if it had none.
 * @since 1.1.0
 */
export interface ChatConfigChangedAction {
  config: Record<string, unknown>;
  type: "chat/configChanged";
  /** Drop the values that `config` leaves out, instead of merging. */
  replace?: boolean;
}

/**
 * A chat's own settings.
 * @since 1.1.0
 */
export interface ChatConfigState {
  /** A setting that is missing here has its schema's default, and not the session's value. */
  values: Record<string, unknown>;
  /** Absent means the session's. */
  schema?: SessionConfigSchema;
}

/** Appends to a markdown part. */
export interface ChatDeltaAction {
  turnId: string;
  partId: string;
  content: string;
  type: "chat/delta";
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export interface ChatDraftChangedAction {
  type: "chat/draftChanged";
  draft?: Message;
}

/** Ends the turn as failed. */
export interface ChatErrorAction {
  turnId: string;
  /** In milliseconds, by the sender's clock. */
  duration: number;
  type: "chat/error";
  part: ErrorResponsePart;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export type ChatInputAnswer = ChatInputAnswered | ChatInputSkipped;

/** Shares one answer with other clients while the request is still open. */
export interface ChatInputAnswerChangedAction {
  type: "chat/inputAnswerChanged";
  requestId: string;
  questionId: string;
  /** Leave it out to clear the answer. */
  answer?: ChatInputAnswer;
}

export type ChatInputAnswerValue =
  | ChatInputTextAnswerValue
  | ChatInputNumberAnswerValue
  | ChatInputBooleanAnswerValue
  | ChatInputSelectedAnswerValue
  | ChatInputSelectedManyAnswerValue;

export interface ChatInputAnswered {
  state: "draft" | "submitted";
  value: ChatInputAnswerValue;
}

export interface ChatInputBooleanAnswerValue {
  kind: "boolean";
  value: boolean;
}

export interface ChatInputBooleanQuestion {
  id: string;
  message: string;
  kind: "boolean";
  title?: string;
  required?: boolean;
  defaultValue?: boolean;
}

export interface ChatInputCompletedAction {
  type: "chat/inputCompleted";
  requestId: string;
  response: ChatInputResponseKind;
  /** Keyed by question id. These override the answers shared so far. */
  answers?: Record<string, ChatInputAnswer>;
}

/** `min` and `max` bound how many options are picked. */
export interface ChatInputMultiSelectQuestion {
  id: string;
  message: string;
  options: ChatInputOption[];
  kind: "multi-select";
  title?: string;
  required?: boolean;
  allowFreeformInput?: boolean;
  min?: number;
  max?: number;
}

/** Answers an `integer` question too. */
export interface ChatInputNumberAnswerValue {
  kind: "number";
  value: number;
}

export interface ChatInputNumberQuestion {
  id: string;
  message: string;
  kind: "number" | "integer";
  title?: string;
  required?: boolean;
  min?: number;
  max?: number;
  defaultValue?: number;
}

export interface ChatInputOption {
  id: string;
  label: string;
  description?: string;
  recommended?: boolean;
}

export type ChatInputQuestion =
  | ChatInputTextQuestion
  | ChatInputNumberQuestion
  | ChatInputBooleanQuestion
  | ChatInputSingleSelectQuestion
  | ChatInputMultiSelectQuestion;

/** Questions from the agent to the user, or just a `url` to visit. */
export interface ChatInputRequest {
  id: string;
  message?: string;
  url?: URI;
  questions?: ChatInputQuestion[];
  /** Keyed by question id. */
  answers?: Record<string, ChatInputAnswer>;
}

export interface ChatInputRequestedAction {
  type: "chat/inputRequested";
  request: ChatInputRequest;
}

export type ChatInputResponseKind = "accept" | "decline" | "cancel";

/** Answers a `single-select` question with an option's id. */
export interface ChatInputSelectedAnswerValue {
  kind: "selected";
  value: string;
  freeformValues?: string[];
}

/** Answers a `multi-select` question with option ids. */
export interface ChatInputSelectedManyAnswerValue {
  kind: "selected-many";
  value: string[];
  freeformValues?: string[];
}

export interface ChatInputSingleSelectQuestion {
  id: string;
  message: string;
  options: ChatInputOption[];
  kind: "single-select";
  title?: string;
  required?: boolean;
  allowFreeformInput?: boolean;
}

export interface ChatInputSkipped {
  state: "skipped";
  freeformValues?: string[];
}

export interface ChatInputTextAnswerValue {
  kind: "text";
  value: string;
}

/** `min` and `max` bound the answer's length. */
export interface ChatInputTextQuestion {
  id: string;
  message: string;
  kind: "text";
  title?: string;
  required?: boolean;
  format?: string;
  min?: number;
  max?: number;
  defaultValue?: string;
}

export type ChatInteractivity = "full" | "read-only" | "hidden";

/**
 * For the default chat, archive its session instead.
 * @since 1.0.0
 */
export interface ChatIsArchivedChangedAction {
  type: "chat/isArchivedChanged";
  isArchived: boolean;
}

/** @since 1.0.0 */
export interface ChatIsReadChangedAction {
  type: "chat/isReadChanged";
  isRead: boolean;
}

/** @since 1.0.0 */
export interface ChatMovableChangedAction {
  type: "chat/movableChanged";
  movable: boolean;
}

/** @since 1.0.0 */
export type ChatMoveDestination = ChatMoveToSessionDestination | ChatMoveToNewSessionDestination;

/** @since 1.0.0 */
export interface ChatMoveToNewSessionDestination {
  kind: "newSession";
}

/** @since 1.0.0 */
export interface ChatMoveToSessionDestination {
  kind: "session";
  session: URI;
  /** The chat to follow. Without it, the moved chat comes first. */
  after?: URI;
}

/**
 * The chat now belongs to another session. A `provider` or a `schema` that is left out is removed from its
 * state.
 * @since 1.1.0
 */
export interface ChatMovedAction {
  type: "chat/moved";
  /** The new session. The chat's state does not record it. */
  session: URI;
  provider?: string;
  schema?: SessionConfigSchema;
}

/** How a chat came to be. The chat that it names may be gone. */
export type ChatOrigin =
  | {
      kind: "user";
    }
  | {
      kind: "fork";
      chat: URI;
      turnId: string;
    }
  | {
      kind: "sideChat";
      chat: URI;
      turnId: string;
      selection?: SideChatSelection;
    }
  | {
      kind: "tool";
      chat: URI;
      toolCallId: string;
    };

export interface ChatPendingMessageRemovedAction {
  type: "chat/pendingMessageRemoved";
  kind: PendingMessageKind;
  id: string;
}

export interface ChatPendingMessageSetAction {
  id: string;
  message: Message;
  /** Absent means `queued` in `queuedMessages`. The one in `steeringMessage` steers, whatever this says. */
  kind: PendingMessageKind;
  type: "chat/pendingMessageSet";
}

export interface ChatQueuedMessagesReorderedAction {
  type: "chat/queuedMessagesReordered";
  /** Message ids. Those left out go last. */
  order: string[];
}

/** Appends to a reasoning part, and sets whichever of its times are given. */
export interface ChatReasoningAction {
  turnId: string;
  partId: string;
  content: string;
  type: "chat/reasoning";
  /**
   * ISO 8601, by the clock of whoever produced the reasoning.
   * @since 1.1.0
   */
  startedAt?: string;
  /**
   * In milliseconds. Absent means unfinished or unknown, so don't work it out from a clock.
   * @since 1.1.0
   */
  duration?: number;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export interface ChatResponsePartAction {
  turnId: string;
  type: "chat/responsePart";
  part: ResponsePart;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export type ChatSource = ForkChatSource | SideChatSource;

export interface ChatState {
  resource: URI;
  title: string;
  status: SessionStatus;
  /** ISO 8601. */
  modifiedAt: string;
  /** Finished turns, oldest first. */
  turns: Turn[];
  /** A few words on what the agent is doing now. */
  activity?: string;
  origin?: ChatOrigin;
  /** Absent means `full`. */
  interactivity?: ChatInteractivity;
  /** A subset of the session's. */
  workingDirectories?: URI[];
  /** @since 1.0.0 */
  changes?: ChangesSummary;
  /**
   * Whether `moveChat` may be tried.
   * @since 1.0.0
   */
  movable?: boolean;
  /**
   * The chat's agent. Absent means the session's.
   * @since 1.1.0
   */
  provider?: string;
  /** Present when `fetchTurns` can load older turns. */
  turnsNextCursor?: string;
  activeTurn?: ActiveTurn;
  /**
   * Goes into the running turn, at a moment that the host picks. From 1.1.0 it only repeats the steering
   * message that was set last, and an entry of `queuedMessages` with the same id takes precedence.
   */
  steeringMessage?: PendingMessage;
  /** Each starts a turn of its own, in this order. From 1.1.0 the steering messages are here too: see `kind`. */
  queuedMessages?: PendingMessage[];
  draft?: Message;
  /** @since 1.0.0 */
  changesets?: Changeset[];
  /** @since 1.0.0 */
  backgroundWork?: BackgroundWork[];
  /**
   * @since 1.0.0
   * @experimental
   */
  canvases?: CanvasReference[];
  /** @since 1.1.0 */
  config?: ChatConfigState;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export interface ChatSummary {
  resource: URI;
  title: string;
  status: SessionStatus;
  /** ISO 8601. */
  modifiedAt: string;
  /** A few words on what the agent is doing now. */
  activity?: string;
  origin?: ChatOrigin;
  /** Absent means `full`. */
  interactivity?: ChatInteractivity;
  /** A subset of the session's. */
  workingDirectories?: URI[];
  /** @since 1.0.0 */
  changes?: ChangesSummary;
  /**
   * Whether `moveChat` may be tried.
   * @since 1.0.0
   */
  movable?: boolean;
  /**
   * The chat's agent. Absent means the session's.
   * @since 1.1.0
   */
  provider?: string;
}

export interface ChatToolCallApprovedAction {
  turnId: string;
  toolCallId: string;
  type: "chat/toolCallConfirmed";
  approved: true;
  confirmed: ToolCallConfirmationReason;
  /** Only for a call that is `editable`. */
  editedToolInput?: string;
  selectedOptionId?: string;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export interface ChatToolCallAuthRequiredAction {
  turnId: string;
  toolCallId: string;
  type: "chat/toolCallAuthRequired";
  auth: McpAuthRequirement;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export interface ChatToolCallAuthResolvedAction {
  turnId: string;
  toolCallId: string;
  type: "chat/toolCallAuthResolved";
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

/** A client sends this for the tools that it runs. */
export interface ChatToolCallCompleteAction {
  turnId: string;
  toolCallId: string;
  type: "chat/toolCallComplete";
  result: ToolCallResult;
  requiresResultConfirmation?: boolean;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export type ChatToolCallConfirmedAction = ChatToolCallApprovedAction | ChatToolCallDeniedAction;

/** Replaces the output of a running call. */
export interface ChatToolCallContentChangedAction {
  turnId: string;
  toolCallId: string;
  type: "chat/toolCallContentChanged";
  content: ToolResultContent[];
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

/** Appends to the arguments of a streaming call. */
export interface ChatToolCallDeltaAction {
  turnId: string;
  toolCallId: string;
  type: "chat/toolCallDelta";
  content?: string;
  invocationMessage?: StringOrMarkdown;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export interface ChatToolCallDeniedAction {
  turnId: string;
  toolCallId: string;
  type: "chat/toolCallConfirmed";
  approved: false;
  reason: "denied" | "skipped";
  userSuggestion?: Message;
  reasonMessage?: StringOrMarkdown;
  selectedOptionId?: string;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

/** The arguments are whole. The call runs if `confirmed` is given, and otherwise waits for approval. */
export interface ChatToolCallReadyAction {
  /** What to show while the call is under way. */
  invocationMessage: StringOrMarkdown;
  turnId: string;
  toolCallId: string;
  type: "chat/toolCallReady";
  confirmationTitle?: StringOrMarkdown;
  riskAssessment?: ToolCallRiskAssessment;
  /** A preview of what the call would change. */
  edits?: FileEditCollection;
  /** Whether an approval may carry `editedToolInput`. */
  editable?: boolean;
  options?: ConfirmationOption[];
  toolInput?: ToolInput;
  contributor?: ToolCallContributor;
  intention?: string;
  confirmed?: ToolCallConfirmationReason;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export interface ChatToolCallResultConfirmedAction {
  turnId: string;
  toolCallId: string;
  type: "chat/toolCallResultConfirmed";
  approved: boolean;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export interface ChatToolCallStartAction {
  toolCallId: string;
  toolName: string;
  displayName: string;
  turnId: string;
  type: "chat/toolCallStart";
  /** What the agent hopes to achieve with the call. */
  intention?: string;
  contributor?: ToolCallContributor;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

/** Drops the active turn and all that follow `turnId`, or every turn if none is named. */
export interface ChatTruncatedAction {
  type: "chat/truncated";
  turnId?: string;
}

export interface ChatTurnCancelledAction {
  turnId: string;
  /** In milliseconds, by the sender's clock. */
  duration: number;
  type: "chat/turnCancelled";
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export interface ChatTurnCompleteAction {
  turnId: string;
  /** In milliseconds, by the sender's clock. */
  duration: number;
  type: "chat/turnComplete";
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

/** Makes the last turn active again, if it ended in a resumable error. */
export interface ChatTurnResumeAction {
  type: "chat/turnResume";
  turnId: string;
}

/** Replaces any active turn, so queue a message instead while one runs. */
export interface ChatTurnStartedAction {
  turnId: string;
  type: "chat/turnStarted";
  /** ISO 8601. */
  startedAt: string;
  message: Message;
  /** The pending message that this turn came from. */
  queuedMessageId?: string;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

/** Puts older turns in front of those already held. */
export interface ChatTurnsLoadedAction {
  type: "chat/turnsLoaded";
  turns: Turn[];
  turnsNextCursor?: string;
}

export interface ChatUsageAction {
  turnId: string;
  type: "chat/usage";
  usage: UsageInfo;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export interface ChatWorkingDirectoryRemovedAction {
  type: "chat/workingDirectoryRemoved";
  directory: URI;
}

export interface ChatWorkingDirectorySetAction {
  type: "chat/workingDirectorySet";
  directory: URI;
}

/** What a plugin or a directory contains. */
export type ChildCustomization =
  | AgentCustomization
  | SkillCustomization
  | PromptCustomization
  | RuleCustomization
  | HookCustomization
  | McpServerCustomization;

export type ChildCustomizationType = "agent" | "skill" | "prompt" | "rule" | "hook" | "mcpServer" | (string & {});

/** Any action that a client may dispatch. */
export type ClientAction =
  | AnnotationsEntryRemovedAction
  | AnnotationsEntrySetAction
  | AnnotationsRemovedAction
  | AnnotationsSetAction
  | AnnotationsUpdatedAction
  | AutomationCreateRequestedAction
  | AutomationRemovedAction
  | AutomationUpdateRequestedAction
  | AutomationRunCancelRequestedAction
  | ChangesetFilesReviewChangedAction
  | ChatConfigChangedAction
  | ChatDraftChangedAction
  | ChatInputAnswerChangedAction
  | ChatInputCompletedAction
  | ChatIsArchivedChangedAction
  | ChatIsReadChangedAction
  | ChatPendingMessageRemovedAction
  | ChatPendingMessageSetAction
  | ChatQueuedMessagesReorderedAction
  | ChatToolCallCompleteAction
  | ChatToolCallConfirmedAction
  | ChatToolCallContentChangedAction
  | ChatToolCallResultConfirmedAction
  | ChatTruncatedAction
  | ChatTurnCancelledAction
  | ChatTurnResumeAction
  | ChatTurnStartedAction
  | ChatWorkingDirectoryRemovedAction
  | ChatWorkingDirectorySetAction
  | RootConfigChangedAction
  | SessionActiveClientRemovedAction
  | SessionActiveClientSetAction
  | SessionConfigChangedAction
  | SessionCustomizationToggledAction
  | SessionIsArchivedChangedAction
  | SessionIsReadChangedAction
  | SessionMcpServerBackgroundRequestedAction
  | SessionMcpServerStartRequestedAction
  | SessionMcpServerStopRequestedAction
  | SessionTitleChangedAction
  | SessionWorkingDirectoryRemovedAction
  | SessionWorkingDirectoryReplacedAction
  | SessionWorkingDirectorySetAction
  | TerminalClaimedAction
  | TerminalClearedAction
  | TerminalInputAction
  | TerminalResizedAction
  | TerminalTitleChangedAction;

export interface ClientCapabilities {
  /** Send `{}` if the client can show MCP apps. */
  mcpApps?: Record<string, unknown>;
}

/** A plugin as a client publishes it. */
export interface ClientPluginCustomization {
  id: string;
  uri: URI;
  name: string;
  type: "plugin";
  icons?: Icon[];
  /** The part of the file at `uri` that defines it. */
  range?: TextRange;
  /** The client that lent it, if any did. */
  clientId?: string;
  load?: CustomizationLoadState;
  children?: ChildCustomization[];
  version?: string;
  /** No decisions means enabled. */
  enablement?: CustomizationEnablement[];
  /** Change it to make the host read the plugin again. */
  nonce?: string;
  /** Keyed by the child's name. */
  childEnablement?: Record<string, CustomizationEnablement[]>;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export interface CompletionItem {
  insertText: string;
  /** Send it with the message as it is, `_meta` included. */
  attachment: MessageAttachment;
  rangeStart?: number;
  rangeEnd?: number;
}

export type CompletionItemKind = "userMessage" | (string & {});

export interface CompletionsParams {
  channel: URI;
  kind: CompletionItemKind;
  text: string;
  /** The caret's place in `text`, in UTF-16 code units. */
  offset: number;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export interface CompletionsResult {
  items: CompletionItem[];
}

/** One setting, described in a subset of JSON Schema with labels for a form. */
export interface ConfigPropertySchema {
  type: "string" | "number" | "boolean" | "array" | "object";
  title: string;
  description?: string;
  default?: unknown;
  enum?: JsonPrimitive[];
  /** In the same order as `enum`. */
  enumLabels?: string[];
  /** In the same order as `enum`. */
  enumDescriptions?: string[];
  readOnly?: boolean;
  items?: ConfigPropertySchema;
  /** @since 1.0.0 */
  minItems?: number;
  /** @since 1.0.0 */
  maxItems?: number;
  properties?: Record<string, ConfigPropertySchema>;
  required?: string[];
  additionalProperties?: ConfigPropertySchema;
  /**
   * The setting can change while a session runs. Meant for session settings, but VS Code also puts it on a
   * root one.
   */
  sessionMutable?: boolean;
}

export interface ConfigSchema {
  type: "object";
  properties: Record<string, ConfigPropertySchema>;
  required?: string[];
}

export interface ConfirmationOption {
  id: string;
  label: string;
  kind: ConfirmationOptionKind;
  /** Options with the same number are shown together. */
  group?: number;
}

export type ConfirmationOptionKind = "approve" | "deny" | (string & {});

export type ContentEncoding = "base64" | "utf-8";

/** Content that is kept out of state. Fetch it with `resourceRead`. */
export interface ContentRef {
  uri: URI;
  /** Roughly how many bytes to expect. */
  sizeHint?: number;
  contentType?: string;
  /** Differs whenever the content does, so it can key a cache. */
  nonce?: string;
}

/** `channel` is the session. */
export interface CreateChatParams {
  channel: URI;
  /** The new chat's URI, which the client chooses. */
  chat: URI;
  initialMessage?: Message;
  source?: ChatSource;
  workingDirectories?: URI[];
  /** @since 1.1.0 */
  title?: string;
  /**
   * The chat's agent. Needs the `multipleChatProviders` capability. A fork or a side chat keeps its source's.
   * @since 1.1.0
   */
  provider?: string;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export interface CreateResourceWatchParams {
  channel: "ahp-root://";
  uri: URI;
  /** Glob patterns. */
  excludes?: {
    items: string[];
  };
  /** Glob patterns. */
  includes?: {
    items: string[];
  };
  recursive?: boolean;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export interface CreateResourceWatchResult {
  /** Subscribe to this. The watch ends when its last subscriber leaves. */
  channel: URI;
}

/** `channel` is the new session's URI, which the client chooses. */
export interface CreateSessionParams {
  channel: URI;
  provider?: string;
  workingDirectories?: URI[];
  config?: Record<string, unknown>;
  activeClient?: SessionActiveClient;
  /** Asks for `root/progress` notifications that carry this token. */
  progressToken?: string;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

/**
 * `channel` is a new `ahp-tcp:/<id>`, to subscribe to with a window. It ends with the client's connection,
 * so never name it in `initialize` or `reconnect`.
 * @since 1.1.0
 * @experimental
 */
export interface CreateTcpConnectionParams {
  channel: URI;
  host: string;
  port: number;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

/** `channel` is the new terminal's URI, which the client chooses. */
export interface CreateTerminalParams {
  channel: URI;
  claim: TerminalClaim;
  name?: string;
  cwd?: URI;
  cols?: number;
  rows?: number;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

/** Something that extends an agent. */
export type Customization = PluginCustomization | DirectoryCustomization | McpServerCustomization;

export interface CustomizationDegradedState {
  kind: "degraded";
  message: string;
}

/** A decision to turn something on or off. In a list the narrowest scope comes first, and wins. */
export type CustomizationEnablement =
  | {
      kind: "session";
      enabled: boolean;
    }
  | {
      kind: "workspace";
      uri: URI;
      enabled: boolean;
    }
  | {
      kind: "global";
      enabled: boolean;
    };

export interface CustomizationErrorState {
  kind: "error";
  message: string;
}

export type CustomizationLoadState =
  CustomizationLoadingState | CustomizationLoadedState | CustomizationDegradedState | CustomizationErrorState;

export interface CustomizationLoadedState {
  kind: "loaded";
}

export interface CustomizationLoadingState {
  kind: "loading";
}

export interface DirectoryCustomization {
  id: string;
  uri: URI;
  name: string;
  type: "directory";
  enabled: boolean;
  contents: ChildCustomizationType;
  writable: boolean;
  icons?: Icon[];
  /** The part of the file at `uri` that defines it. */
  range?: TextRange;
  /** The client that lent it, if any did. */
  clientId?: string;
  load?: CustomizationLoadState;
  children?: ChildCustomization[];
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export interface DirectoryEntry {
  name: string;
  type: "file" | "directory";
}

export interface DispatchActionParams {
  channel: URI;
  clientSeq: number;
  action: ClientAction;
}

export interface DisposeChatParams {
  channel: URI;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export interface DisposeSessionParams {
  channel: URI;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

/** Kills the process too, if it is still running. */
export interface DisposeTerminalParams {
  channel: URI;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

/**
 * What a host may send for a channel that has no state, in place of no snapshot.
 * @since 1.1.0
 */
export type EmptyState = Record<symbol, never>;

export interface ErrorInfo {
  errorType: string;
  message: string;
  stack?: string;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

/** A failure. A resumed turn keeps it, so it can also sit in the middle of a turn that succeeded. */
export interface ErrorResponsePart {
  kind: "error";
  error: ErrorInfo;
  /** Only `true` allows `chat/turnResume`. */
  resumable?: boolean;
}

/** @experimental */
export interface FetchAutomationRunsParams {
  channel: "ahp-automations://";
  automation: URI;
  /** The entry's `runsNextCursor`. */
  cursor?: string;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

/** @experimental */
export type FetchAutomationRunsResult = Record<string, unknown>;

export interface FetchTurnsParams {
  channel: URI;
  /** The chat's `turnsNextCursor`. */
  cursor?: string;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export type FetchTurnsResult = Record<string, unknown>;

/** A new file has no `before`, and a deleted one no `after`. */
export interface FileEdit {
  before?: FileEditSide;
  after?: FileEditSide;
  diff?: FileEditDiffStats;
}

export interface FileEditCollection {
  items: FileEdit[];
}

export interface FileEditDiffStats {
  added?: number;
  removed?: number;
}

export interface FileEditSide {
  uri: URI;
  content: ContentRef;
}

/**
 * @since 1.1.0
 * @experimental
 */
export interface FlowControlGrant {
  clientReceive: FlowControlLimits;
  hostReceive: FlowControlLimits;
}

/**
 * What one side can receive on a channel. A message counts as twice the UTF-16 length of its JSON text.
 * @since 1.1.0
 * @experimental
 */
export interface FlowControlLimits {
  /** The sender pauses when this much is unacknowledged. */
  windowBytes: number;
  /** VS Code calls this `maximumFrameBytes`. */
  maxFrameBytes: number;
}

/**
 * @since 1.1.0
 * @experimental
 */
export interface FlowControlRequest {
  receive: FlowControlLimits;
}

/** Copies the history up to and including a finished turn. */
export interface ForkChatSource {
  kind: "fork";
  chat: URI;
  turnId: string;
}

export interface HookCustomization {
  id: string;
  uri: URI;
  name: string;
  type: "hook";
  icons?: Icon[];
  /** The part of the file at `uri` that defines it. */
  range?: TextRange;
  enabled?: boolean;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

/** `CreateResourceWatchParams` as a host sends it: VS Code leaves out `channel`. */
export interface HostCreateResourceWatchParams {
  uri: URI;
  /** Glob patterns. */
  excludes?: {
    items: string[];
  };
  /** Glob patterns. */
  includes?: {
    items: string[];
  };
  channel?: "ahp-root://";
  recursive?: boolean;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

/**
 * The machine that the host runs on.
 * @since 1.1.0
 */
export interface HostEnvironment {
  pathStyle?: PathStyle;
}

/** `PingParams` as a host sends it: VS Code leaves out `channel`. */
export interface HostPingParams {
  channel?: "ahp-root://";
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

/** `ResourceCopyParams` as a host sends it: VS Code leaves out `channel`. */
export interface HostResourceCopyParams {
  source: URI;
  destination: URI;
  channel?: "ahp-root://";
  /** Without this, the destination is overwritten. */
  failIfExists?: boolean;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

/** `ResourceDeleteParams` as a host sends it: VS Code leaves out `channel`. */
export interface HostResourceDeleteParams {
  uri: URI;
  channel?: "ahp-root://";
  /** Needed for a directory that isn't empty. */
  recursive?: boolean;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

/** `ResourceListParams` as a host sends it: VS Code leaves out `channel`. */
export interface HostResourceListParams {
  uri: URI;
  channel?: "ahp-root://";
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

/** `ResourceMkdirParams` as a host sends it: VS Code leaves out `channel`. */
export interface HostResourceMkdirParams {
  uri: URI;
  channel?: "ahp-root://";
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

/** `ResourceMoveParams` as a host sends it: VS Code leaves out `channel`. */
export interface HostResourceMoveParams {
  source: URI;
  destination: URI;
  channel?: "ahp-root://";
  /** Without this, the destination is overwritten. */
  failIfExists?: boolean;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

/** `ResourceReadParams` as a host sends it: VS Code leaves out `channel`. */
export interface HostResourceReadParams {
  uri: URI;
  channel?: "ahp-root://";
  /** Only a wish: decode by the encoding of the result. */
  encoding?: ContentEncoding;
  /**
   * The first byte to read. The receiver may ignore the range: see `size` in the result.
   * @since 1.1.0
   */
  position?: number;
  /**
   * The most bytes to read.
   * @since 1.1.0
   */
  length?: number;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

/** `ResourceRequestParams` as a host sends it: VS Code leaves out `channel`. */
export interface HostResourceRequestParams {
  uri: URI;
  channel?: "ahp-root://";
  read?: boolean;
  write?: boolean;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

/** `ResourceResolveParams` as a host sends it: VS Code leaves out `channel`. */
export interface HostResourceResolveParams {
  uri: URI;
  channel?: "ahp-root://";
  followSymlinks?: boolean;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

/** `ResourceWriteParams` as a host sends it: VS Code leaves out `channel`. */
export interface HostResourceWriteParams {
  uri: URI;
  data: string;
  encoding: ContentEncoding;
  channel?: "ahp-root://";
  contentType?: string;
  createOnly?: boolean;
  /** Absent means `truncate`. */
  mode?: ResourceWriteMode;
  /** In bytes. */
  position?: number;
  /** Write only if the `etag` from `resourceResolve` still holds. */
  ifMatch?: string;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export interface Icon {
  src: URI;
  contentType?: string;
  /** Each like `48x48`, or `any` for a scalable image. */
  sizes?: string[];
  theme?: "light" | "dark";
}

/** The program at one end, for display. Detect features by capability instead. */
export interface Implementation {
  name: string;
  version?: string;
  title?: string;
}

export interface InitializeParams {
  channel: "ahp-root://";
  /** The favourite comes first. */
  protocolVersions: string[];
  clientId: string;
  clientInfo?: Implementation;
  initialSubscriptions?: URI[];
  locale?: string;
  capabilities?: ClientCapabilities;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export interface InitializeResult {
  protocolVersion: string;
  serverSeq: number;
  /** One for each initial subscription that has state. */
  snapshots: Snapshot[];
  serverInfo?: Implementation;
  defaultDirectory?: URI;
  /** Typing one of these is the cue to call `completions`. */
  completionTriggerCharacters?: string[];
  /** A message that starts with this runs as a shell command. */
  terminalCommandPrefix?: string;
  telemetry?: TelemetryCapabilities;
  /**
   * Absent if the host has no automations.
   * @experimental
   */
  automations?: AutomationCapabilities;
  /** @since 1.1.0 */
  environment?: HostEnvironment;
  /**
   * Present if the chats of one session may have different agents.
   * @since 1.1.0
   * @experimental
   */
  multipleChatProviders?: Record<string, unknown>;
  /**
   * Present if the host takes `createTcpConnection`.
   * @since 1.1.0
   * @experimental
   */
  tcpConnections?: Record<string, unknown>;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export interface InputRequestResponsePart {
  kind: "inputRequest";
  request: ChatInputRequest;
  /** Absent until someone has answered. */
  response?: ChatInputResponseKind;
}

export interface InvokeChangesetOperationParams {
  channel: URI;
  operationId: string;
  /** Leave it out to act on the whole changeset. */
  target?: ChangesetOperationTarget;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export interface InvokeChangesetOperationResult {
  message?: StringOrMarkdown;
  followUp?: ChangesetOperationFollowUp;
}

export type JsonPrimitive = string | number | boolean | null;

/** @experimental */
export interface ListAutomationTriggerDefinitionsParams {
  channel: "ahp-root://";
  provider?: string;
  workingDirectories?: URI[];
  sessionConfig?: Record<string, unknown>;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

/** @experimental */
export interface ListAutomationTriggerDefinitionsResult {
  items: AutomationTriggerDefinition[];
}

export interface ListSessionsParams {
  channel: "ahp-root://";
  limit?: number;
  /** The `nextCursor` of the page before, from this same connection. */
  cursor?: string;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export interface ListSessionsResult {
  items: SessionSummary[];
  /** Absent on the last page. A short page is not a sign of the end. */
  nextCursor?: string;
}

/** Text of the reply, which `chat/delta` extends. */
export interface MarkdownResponsePart {
  kind: "markdown";
  id: string;
  content: string;
}

export type McpAuthRequiredReason = "required" | "expired" | "insufficientScope" | (string & {});

/** A challenge from an MCP server. Answer it with `authenticate`. */
export interface McpAuthRequirement {
  reason: McpAuthRequiredReason;
  resource: ProtectedResourceMetadata;
  oauthClient?: McpOAuthClient;
  /** Ask for these, and not for the resource's `scopes_supported`. */
  requiredScopes?: string[];
  description?: string;
}

export interface McpOAuthClient {
  clientId: string;
  clientSecret?: string;
}

export interface McpServerAuthRequiredState {
  reason: McpAuthRequiredReason;
  resource: ProtectedResourceMetadata;
  kind: "authRequired";
  oauthClient?: McpOAuthClient;
  /** Ask for these, and not for the resource's `scopes_supported`. */
  requiredScopes?: string[];
  description?: string;
}

/**
 * One MCP server of one session.
 * @since 1.1.0
 */
export interface McpServerAuthenticateTarget {
  kind: "mcpServer";
  session: URI;
  customizationId: string;
}

export interface McpServerCustomization {
  id: string;
  uri: URI;
  name: string;
  type: "mcpServer";
  state: McpServerState;
  icons?: Icon[];
  /** The part of the file at `uri` that defines it. */
  range?: TextRange;
  /** No decisions means enabled. */
  enablement?: CustomizationEnablement[];
  /** Where to speak MCP to it. Can change or vanish with any update. */
  channel?: URI;
  mcpApp?: McpServerCustomizationApps;
  /**
   * The server's skills. Absent means that they are not known.
   * @since 1.1.0
   */
  children?: SkillCustomization[];
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export interface McpServerCustomizationApps {
  capabilities: AhpMcpUiHostCapabilities;
}

export interface McpServerErrorState {
  kind: "error";
  error: ErrorInfo;
}

export interface McpServerReadyState {
  kind: "ready";
}

export interface McpServerStartingState {
  kind: "starting";
  /**
   * New messages wait until this server is up.
   * @since 1.0.0
   */
  blocking?: boolean;
}

export type McpServerState =
  | McpServerStartingState
  | McpServerReadyState
  | McpServerAuthRequiredState
  | McpServerErrorState
  | McpServerStoppedState;

export interface McpServerStoppedState {
  kind: "stopped";
}

/** What starts or steers a turn. */
export interface Message {
  text: string;
  origin: MessageOrigin;
  attachments?: MessageAttachment[];
  model?: ModelSelection;
  agent?: AgentSelection;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

/** @experimental */
export interface MessageAnnotationsAttachment {
  label: string;
  type: "annotations";
  resource: URI;
  /** The part of the message's text that mentions it. */
  range?: TextRange;
  /** A hint for choosing an icon. */
  displayKind?: string;
  annotationIds?: string[];
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export type MessageAttachment =
  | SimpleMessageAttachment
  | MessageEmbeddedResourceAttachment
  | MessageResourceAttachment
  | MessageAnnotationsAttachment
  | MessageChatAttachment;

/** Another chat's transcript. */
export interface MessageChatAttachment {
  label: string;
  type: "chat";
  resource: URI;
  /** The part of the message's text that mentions it. */
  range?: TextRange;
  /** A hint for choosing an icon. */
  displayKind?: string;
  /** The id of the last turn to include, which must have finished. */
  endTurn?: string;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export interface MessageEmbeddedResourceAttachment {
  label: string;
  type: "embeddedResource";
  /** Base64. */
  data: string;
  contentType: string;
  /** The part of the message's text that mentions it. */
  range?: TextRange;
  /** A hint for choosing an icon. */
  displayKind?: string;
  selection?: TextSelection;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export type MessageKind = "user" | "agent" | "tool" | "systemNotification" | "automation" | (string & {});

export interface MessageOrigin {
  kind: MessageKind;
}

export interface MessageResourceAttachment {
  uri: URI;
  label: string;
  type: "resource";
  /** Roughly how many bytes to expect. */
  sizeHint?: number;
  contentType?: string;
  /** Differs whenever the content does, so it can key a cache. */
  nonce?: string;
  /** The part of the message's text that mentions it. */
  range?: TextRange;
  /** A hint for choosing an icon. */
  displayKind?: string;
  selection?: TextSelection;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export interface ModelSelection {
  id: string;
  config?: Record<string, JsonPrimitive>;
}

/**
 * `channel` is the chat to move. It keeps its URI.
 * @since 1.0.0
 */
export interface MoveChatParams {
  channel: URI;
  destination: ChatMoveDestination;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

/** @since 1.0.0 */
export interface MoveChatResult {
  /** The session that now holds the chat. */
  session: URI;
}

export interface MultipleChatsCapability {
  fork?: boolean;
  sideChat?: boolean;
}

export interface MultipleWorkingDirectoriesCapability {
  /** The first directory can be neither removed nor moved. */
  immutablePrimary?: boolean;
  /** The first directory can be swapped for another. Overrides `immutablePrimary`. */
  primaryReplacement?: boolean;
}

export interface OtlpExportLogsParams {
  channel: URI;
  /** An OTLP/JSON export request, untouched. */
  payload: Record<string, unknown>;
}

export interface OtlpExportMetricsParams {
  channel: URI;
  /** An OTLP/JSON export request, untouched. */
  payload: Record<string, unknown>;
}

export interface OtlpExportTracesParams {
  channel: URI;
  /** An OTLP/JSON export request, untouched. */
  payload: Record<string, unknown>;
}

/**
 * How the host writes file paths.
 * @since 1.1.0
 */
export type PathStyle = "posix" | "windows" | (string & {});

export interface PendingMessage {
  id: string;
  message: Message;
  /**
   * Absent means `queued` in `queuedMessages`. The one in `steeringMessage` steers, whatever this says.
   * @since 1.1.0
   */
  kind?: PendingMessageKind;
}

export type PendingMessageKind = "steering" | "queued";

export interface PermissionDeniedErrorData {
  /** Pass this to `resourceRequest` to ask for the access that was missing. */
  request?: ResourceRequestParams;
}

export interface PingParams {
  channel: "ahp-root://";
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export interface PluginCustomization {
  id: string;
  uri: URI;
  name: string;
  type: "plugin";
  icons?: Icon[];
  /** The part of the file at `uri` that defines it. */
  range?: TextRange;
  /** The client that lent it, if any did. */
  clientId?: string;
  load?: CustomizationLoadState;
  children?: ChildCustomization[];
  version?: string;
  /** No decisions means enabled. */
  enablement?: CustomizationEnablement[];
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export type PolicyState = "enabled" | "disabled" | "unconfigured";

/** Progress of a request that carried a `progressToken`. It is over when `progress` equals `total`. */
export interface ProgressParams {
  channel: URI;
  progressToken: string;
  progress: number;
  total?: number;
  message?: string;
}

export interface ProjectInfo {
  uri: URI;
  displayName: string;
}

export interface PromptCustomization {
  id: string;
  uri: URI;
  name: string;
  type: "prompt";
  icons?: Icon[];
  /** The part of the file at `uri` that defines it. */
  range?: TextRange;
  enabled?: boolean;
  description?: string;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

/** Something that wants a bearer token, in the terms of RFC 9728. */
export interface ProtectedResourceMetadata {
  /** What to pass to `authenticate`. */
  resource: string;
  resource_name?: string;
  authorization_servers?: string[];
  jwks_uri?: string;
  scopes_supported?: string[];
  bearer_methods_supported?: string[];
  resource_signing_alg_values_supported?: string[];
  resource_documentation?: string;
  resource_policy_uri?: string;
  resource_tos_uri?: string;
  /** Whether the agent is unusable without a token. Absent means true. */
  required?: boolean;
}

/** The model's thinking, which `chat/reasoning` extends. */
export interface ReasoningResponsePart {
  kind: "reasoning";
  id: string;
  content: string;
  /**
   * ISO 8601, by the clock of whoever produced the reasoning.
   * @since 1.1.0
   */
  startedAt?: string;
  /**
   * In milliseconds. Absent means unfinished or unknown, so don't work it out from a clock.
   * @since 1.1.0
   */
  duration?: number;
}

export interface ReconnectParams {
  channel: "ahp-root://";
  clientId: string;
  lastSeenServerSeq: number;
  subscriptions: URI[];
  /**
   * The subscriptions that had windowed delivery.
   * @since 1.1.0
   * @experimental
   */
  windows?: ReconnectWindows;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

/** The host still had everything that the client missed. */
export interface ReconnectReplayResult {
  type: "replay";
  actions: ActionEnvelope[];
  /** Subscriptions that are gone, or no longer allowed. */
  missing: URI[];
}

export type ReconnectResult = ReconnectReplayResult | ReconnectSnapshotResult;

/** The gap was too long to replay, so each state is replaced. */
export interface ReconnectSnapshotResult {
  type: "snapshot";
  snapshots: Snapshot[];
}

/**
 * @since 1.1.0
 * @experimental
 */
export interface ReconnectWindow {
  channel: URI;
  flowControl: FlowControlRequest;
  lastAppliedServerSeq?: number;
}

/**
 * @since 1.1.0
 * @experimental
 */
export interface ReconnectWindows {
  items: ReconnectWindow[];
}

/** Asks which settings a new session would have, given those chosen so far. */
export interface ResolveSessionConfigParams {
  channel: "ahp-root://";
  provider?: string;
  workingDirectory?: URI;
  config?: Record<string, unknown>;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export interface ResolveSessionConfigResult {
  schema: SessionConfigSchema;
  values: Record<string, unknown>;
}

export interface ResourceChange {
  uri: URI;
  type: ResourceChangeType;
}

export type ResourceChangeType = "added" | "updated" | "deleted";

export interface ResourceCopyParams {
  channel: "ahp-root://";
  source: URI;
  destination: URI;
  /** Without this, the destination is overwritten. */
  failIfExists?: boolean;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export type ResourceCopyResult = Record<string, unknown>;

export interface ResourceDeleteParams {
  channel: "ahp-root://";
  uri: URI;
  /** Needed for a directory that isn't empty. */
  recursive?: boolean;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export type ResourceDeleteResult = Record<string, unknown>;

export interface ResourceListParams {
  channel: "ahp-root://";
  uri: URI;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export interface ResourceListResult {
  entries: DirectoryEntry[];
}

/** Makes missing parents too, and accepts a directory that exists. */
export interface ResourceMkdirParams {
  channel: "ahp-root://";
  uri: URI;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export type ResourceMkdirResult = Record<string, unknown>;

export interface ResourceMoveParams {
  channel: "ahp-root://";
  source: URI;
  destination: URI;
  /** Without this, the destination is overwritten. */
  failIfExists?: boolean;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export type ResourceMoveResult = Record<string, unknown>;

export interface ResourceReadParams {
  channel: "ahp-root://";
  uri: URI;
  /** Only a wish: decode by the encoding of the result. */
  encoding?: ContentEncoding;
  /**
   * The first byte to read. The receiver may ignore the range: see `size` in the result.
   * @since 1.1.0
   */
  position?: number;
  /**
   * The most bytes to read.
   * @since 1.1.0
   */
  length?: number;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export interface ResourceReadResult {
  data: string;
  encoding: ContentEncoding;
  contentType?: string;
  /**
   * The whole resource's size in bytes, if `data` is the range that was asked for. Without it, `data` is
   * everything.
   * @since 1.1.0
   */
  size?: number;
}

/** Asks the other side for access to a resource. */
export interface ResourceRequestParams {
  channel: "ahp-root://";
  uri: URI;
  read?: boolean;
  write?: boolean;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export type ResourceRequestResult = Record<string, unknown>;

export interface ResourceResolveParams {
  channel: "ahp-root://";
  uri: URI;
  followSymlinks?: boolean;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export interface ResourceResolveResult {
  uri: URI;
  type: ResourceType;
  size?: number;
  /** When it was last modified, in ISO 8601. */
  mtime?: string;
  /** When it was created, in ISO 8601. */
  ctime?: string;
  contentType?: string;
  etag?: string;
}

export interface ResourceResponsePart {
  uri: URI;
  kind: "contentRef";
  /** Roughly how many bytes to expect. */
  sizeHint?: number;
  contentType?: string;
  /** Differs whenever the content does, so it can key a cache. */
  nonce?: string;
}

export type ResourceType = "file" | "directory" | "symlink" | (string & {});

export interface ResourceWatchChangedAction {
  type: "resourceWatch/changed";
  changes: {
    items: ResourceChange[];
  };
}

/** What is being watched. It never changes: the news is in `resourceWatch/changed` actions. */
export interface ResourceWatchState {
  root: URI;
  recursive: boolean;
  /** Glob patterns. */
  excludes?: {
    items: string[];
  };
  /** Glob patterns. */
  includes?: {
    items: string[];
  };
}

/** What a write does at `position`: cut the file there, count back from its end, or splice in. */
export type ResourceWriteMode = "truncate" | "append" | "insert";

export interface ResourceWriteParams {
  channel: "ahp-root://";
  uri: URI;
  data: string;
  encoding: ContentEncoding;
  contentType?: string;
  createOnly?: boolean;
  /** Absent means `truncate`. */
  mode?: ResourceWriteMode;
  /** In bytes. */
  position?: number;
  /** Write only if the `etag` from `resourceResolve` still holds. */
  ifMatch?: string;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export type ResourceWriteResult = Record<string, unknown>;

export type ResponsePart =
  | MarkdownResponsePart
  | ResourceResponsePart
  | ToolCallResponsePart
  | ReasoningResponsePart
  | SystemNotificationResponsePart
  | InputRequestResponsePart
  | ErrorResponsePart;

export interface RootActiveSessionsChangedAction {
  type: "root/activeSessionsChanged";
  activeSessions: number;
}

export interface RootAgentsChangedAction {
  type: "root/agentsChanged";
  agents: AgentInfo[];
}

export interface RootConfigChangedAction {
  config: Record<string, unknown>;
  type: "root/configChanged";
  /** Drop the values that `config` leaves out, instead of merging. */
  replace?: boolean;
}

export interface RootConfigState {
  schema: ConfigSchema;
  values: Record<string, unknown>;
}

/** What the host offers. Sessions are not in here: see `listSessions`. */
export interface RootState {
  agents: AgentInfo[];
  activeSessions?: number;
  terminals?: TerminalInfo[];
  config?: RootConfigState;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export interface RootTerminalsChangedAction {
  type: "root/terminalsChanged";
  terminals: TerminalInfo[];
}

export interface RuleCustomization {
  id: string;
  uri: URI;
  name: string;
  type: "rule";
  icons?: Icon[];
  /** The part of the file at `uri` that defines it. */
  range?: TextRange;
  enabled?: boolean;
  description?: string;
  alwaysApply?: boolean;
  globs?: string[];
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

/** @experimental */
export interface RunAutomationParams {
  channel: "ahp-automations://";
  automation: URI;
  /** Sending the same id again returns the same run, so a retry is safe. */
  requestId: string;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

/** @experimental */
export interface RunAutomationResult {
  /** The run's channel. */
  resource: URI;
}

/** A client that lends tools or plugins to the session. */
export interface SessionActiveClient {
  clientId: string;
  tools: ToolDefinition[];
  displayName?: string;
  customizations?: ClientPluginCustomization[];
}

export interface SessionActiveClientRemovedAction {
  type: "session/activeClientRemoved";
  clientId: string;
}

/** Replaces that client's whole entry. */
export interface SessionActiveClientSetAction {
  type: "session/activeClientSet";
  activeClient: SessionActiveClient;
}

export interface SessionActivityChangedAction {
  type: "session/activityChanged";
  activity?: string;
}

export interface SessionAddedParams {
  channel: URI;
  summary: SessionSummary;
}

export interface SessionChangesetsChangedAction {
  type: "session/changesetsChanged";
  /** Leave it out to remove the list. Some hosts send `null` for that. */
  changesets?: Changeset[];
}

export interface SessionChatAddedAction {
  type: "session/chatAdded";
  summary: ChatSummary;
}

export interface SessionChatInputRequest {
  id: string;
  /** Dispatch the answer here. No subscription to it is needed. */
  chat: URI;
  kind: "chatInput";
  request: ChatInputRequest;
}

export interface SessionChatRemovedAction {
  type: "session/chatRemoved";
  chat: URI;
}

/** @since 1.0.0 */
export interface SessionChatSummary {
  resource: URI;
  title: string;
  origin?: ChatOrigin;
  /** Absent means `full`. */
  interactivity?: ChatInteractivity;
  /** Absent means unknown. */
  status?: SessionStatus;
  changes?: ChangesSummary;
  /**
   * The chat's agent. Absent means the session's.
   * @since 1.1.0
   */
  provider?: string;
}

export interface SessionChatUpdatedAction {
  type: "session/chatUpdated";
  chat: URI;
  /** Its `resource` and `provider` are ignored. */
  changes: {
    resource?: URI;
    title?: string;
    status?: SessionStatus;
    /** A few words on what the agent is doing now. */
    activity?: string;
    /** ISO 8601. */
    modifiedAt?: string;
    origin?: ChatOrigin;
    /** Absent means `full`. */
    interactivity?: ChatInteractivity;
    /** A subset of the session's. */
    workingDirectories?: URI[];
    /** @since 1.0.0 */
    changes?: ChangesSummary;
    /**
     * Whether `moveChat` may be tried.
     * @since 1.0.0
     */
    movable?: boolean;
    /**
     * The chat's agent. Absent means the session's.
     * @since 1.1.0
     */
    provider?: string;
  };
}

/**
 * Ignored unless it names each of the session's chats exactly once.
 * @since 1.0.0
 */
export interface SessionChatsReorderedAction {
  type: "session/chatsReordered";
  chats: URI[];
}

export interface SessionConfigChangedAction {
  config: Record<string, unknown>;
  type: "session/configChanged";
  /** Drop the values that `config` leaves out, instead of merging. */
  replace?: boolean;
}

/** Asks for the values of a setting that is marked `enumDynamic`. */
export interface SessionConfigCompletionsParams {
  channel: "ahp-root://";
  property: string;
  provider?: string;
  workingDirectory?: URI;
  config?: Record<string, unknown>;
  query?: string;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export interface SessionConfigCompletionsResult {
  items: SessionConfigValueItem[];
}

export interface SessionConfigPropertySchema {
  type: "string" | "number" | "boolean" | "array" | "object";
  title: string;
  description?: string;
  default?: unknown;
  enum?: JsonPrimitive[];
  /** In the same order as `enum`. */
  enumLabels?: string[];
  /** In the same order as `enum`. */
  enumDescriptions?: string[];
  readOnly?: boolean;
  items?: ConfigPropertySchema;
  /** @since 1.0.0 */
  minItems?: number;
  /** @since 1.0.0 */
  maxItems?: number;
  properties?: Record<string, ConfigPropertySchema>;
  required?: string[];
  additionalProperties?: ConfigPropertySchema;
  /**
   * The setting can change while a session runs. Meant for session settings, but VS Code also puts it on a
   * root one.
   */
  sessionMutable?: boolean;
  /** More values can be had from `sessionConfigCompletions`. */
  enumDynamic?: boolean;
  /**
   * Each chat may have a value of its own.
   * @since 1.1.0
   */
  chatMutable?: boolean;
}

export interface SessionConfigSchema {
  type: "object";
  properties: Record<string, SessionConfigPropertySchema>;
  required?: string[];
}

export interface SessionConfigState {
  schema: SessionConfigSchema;
  values: Record<string, unknown>;
}

export interface SessionConfigValueItem {
  value: string;
  label: string;
  description?: string;
}

export interface SessionCreationFailedAction {
  type: "session/creationFailed";
  error: ErrorInfo;
}

export interface SessionCustomizationRemovedAction {
  type: "session/customizationRemoved";
  id: string;
}

export interface SessionCustomizationToggledAction {
  type: "session/customizationToggled";
  id: string;
  /** The whole list: repeat any decision that should stay. */
  enablement: CustomizationEnablement[];
}

export interface SessionCustomizationUpdatedAction {
  type: "session/customizationUpdated";
  customization: Customization;
}

export interface SessionCustomizationsChangedAction {
  type: "session/customizationsChanged";
  customizations: Customization[];
}

export interface SessionDefaultChatChangedAction {
  type: "session/defaultChatChanged";
  defaultChat?: URI;
}

export interface SessionInputNeededRemovedAction {
  type: "session/inputNeededRemoved";
  id: string;
}

export interface SessionInputNeededSetAction {
  type: "session/inputNeededSet";
  request: SessionInputRequest;
}

export type SessionInputRequest =
  | SessionChatInputRequest
  | SessionToolConfirmationRequest
  | SessionToolClientExecutionRequest
  | SessionToolAuthenticationRequest;

export interface SessionIsArchivedChangedAction {
  type: "session/isArchivedChanged";
  isArchived: boolean;
}

export interface SessionIsReadChangedAction {
  type: "session/isReadChanged";
  isRead: boolean;
}

/** VS Code stays in `creating` until the first turn, so don't wait for `ready`. */
export type SessionLifecycle = "creating" | "ready" | "failed" | (string & {});

/**
 * Lets messages go ahead while this server is still starting.
 * @since 1.0.0
 */
export interface SessionMcpServerBackgroundRequestedAction {
  type: "session/mcpServerBackgroundRequested";
  id: string;
}

export interface SessionMcpServerStartRequestedAction {
  type: "session/mcpServerStartRequested";
  id: string;
}

export interface SessionMcpServerStateChangedAction {
  type: "session/mcpServerStateChanged";
  id: string;
  state: McpServerState;
  channel?: URI;
}

export interface SessionMcpServerStopRequestedAction {
  type: "session/mcpServerStopRequested";
  id: string;
}

/** Replaces the session's `_meta` with its own. */
export interface SessionMetaChangedAction {
  type: "session/metaChanged";
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export interface SessionModelInfo {
  id: string;
  provider: string;
  name: string;
  maxContextWindow?: number;
  maxOutputTokens?: number;
  maxPromptTokens?: number;
  supportsVision?: boolean;
  policyState?: PolicyState;
  /** Describes the `config` of a `ModelSelection` for this model. */
  configSchema?: ConfigSchema;
  /**
   * The model's maker.
   * @since 1.1.0
   */
  vendor?: string;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

/** What made a session, if a person didn't. */
export type SessionOrigin = AutomationSessionOrigin;

export interface SessionReadyAction {
  type: "session/ready";
}

export interface SessionRemovedParams {
  channel: URI;
  session: URI;
}

export interface SessionServerToolsChangedAction {
  type: "session/serverToolsChanged";
  tools: ToolDefinition[];
}

/** A session holds chats, and the turns live on those. */
export interface SessionState {
  provider: string;
  title: string;
  status: SessionStatus;
  lifecycle: SessionLifecycle;
  activeClients: SessionActiveClient[];
  chats: ChatSummary[];
  /** A few words on what the agent is doing now. */
  activity?: string;
  project?: ProjectInfo;
  workingDirectories?: URI[];
  /** @experimental */
  annotations?: AnnotationsSummary;
  origin?: SessionOrigin;
  creationError?: ErrorInfo;
  serverTools?: ToolDefinition[];
  defaultChat?: URI;
  config?: SessionConfigState;
  customizations?: Customization[];
  changesets?: Changeset[];
  /** Everything that any of its chats is waiting for. */
  inputNeeded?: SessionInputRequest[];
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

/** A session as the catalogue lists it. */
export interface SessionSummary {
  provider: string;
  title: string;
  status: SessionStatus;
  resource: URI;
  /** ISO 8601. */
  createdAt: string;
  /** ISO 8601. */
  modifiedAt: string;
  /** A few words on what the agent is doing now. */
  activity?: string;
  project?: ProjectInfo;
  workingDirectories?: URI[];
  /** @experimental */
  annotations?: AnnotationsSummary;
  origin?: SessionOrigin;
  changes?: ChangesSummary;
  /** @since 1.0.0 */
  chats?: SessionChatSummary[];
  /** @since 1.0.0 */
  defaultChat?: URI;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export interface SessionSummaryChangedParams {
  channel: URI;
  session: URI;
  /** The fields that have changed. VS Code sends `null` for an `activity` that has ended. */
  changes: {
    provider?: string;
    title?: string;
    status?: SessionStatus;
    /** A few words on what the agent is doing now. */
    activity?: string;
    project?: ProjectInfo;
    workingDirectories?: URI[];
    /** @experimental */
    annotations?: AnnotationsSummary;
    origin?: SessionOrigin;
    resource?: URI;
    /** ISO 8601. */
    createdAt?: string;
    /** ISO 8601. */
    modifiedAt?: string;
    changes?: ChangesSummary;
    /** @since 1.0.0 */
    chats?: SessionChatSummary[];
    /** @since 1.0.0 */
    defaultChat?: URI;
    /** Vendor data. Keep the keys that you don't know. */
    _meta?: Record<string, unknown>;
  };
}

export interface SessionTitleChangedAction {
  type: "session/titleChanged";
  title: string;
}

export interface SessionToolAuthenticationRequest {
  id: string;
  /** Dispatch the answer here. No subscription to it is needed. */
  chat: URI;
  kind: "toolAuthentication";
  turnId: string;
  toolCall: ToolCallAuthRequiredState;
}

/** A tool call that the named client has to run. */
export interface SessionToolClientExecutionRequest {
  id: string;
  /** Dispatch the answer here. No subscription to it is needed. */
  chat: URI;
  kind: "toolClientExecution";
  turnId: string;
  clientId: string;
  toolCall: ToolCallRunningState;
}

export interface SessionToolConfirmationRequest {
  id: string;
  /** Dispatch the answer here. No subscription to it is needed. */
  chat: URI;
  kind: "toolConfirmation";
  turnId: string;
  toolCall: ToolCallConfirmationState;
}

export interface SessionWorkingDirectoryRemovedAction {
  type: "session/workingDirectoryRemoved";
  directory: URI;
}

export interface SessionWorkingDirectoryReplacedAction {
  type: "session/workingDirectoryReplaced";
  directory: URI;
  replacement: URI;
}

export interface SessionWorkingDirectorySetAction {
  type: "session/workingDirectorySet";
  directory: URI;
}

/** The passage that a side chat is about. */
export interface SideChatSelection {
  text: string;
  responsePartId?: string;
}

/** Starts with no visible history, but with that turn as context. */
export interface SideChatSource {
  kind: "sideChat";
  chat: URI;
  turnId: string;
  selection?: SideChatSelection;
}

export interface SimpleMessageAttachment {
  label: string;
  type: "simple";
  /** The part of the message's text that mentions it. */
  range?: TextRange;
  /** A hint for choosing an icon. */
  displayKind?: string;
  /** The text that the model is given for it. */
  modelRepresentation?: string;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export interface SkillCustomization {
  id: string;
  uri: URI;
  name: string;
  type: "skill";
  icons?: Icon[];
  /** The part of the file at `uri` that defines it. */
  range?: TextRange;
  enabled?: boolean;
  description?: string;
  disableModelInvocation?: boolean;
  disableUserInvocation?: boolean;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export interface Snapshot {
  resource: URI;
  /** Carries no tag: its type follows from the kind of channel that was subscribed to. */
  state:
    | RootState
    | SessionState
    | ChatState
    | TerminalState
    | ChangesetState
    | AnnotationsState
    | ResourceWatchState
    | AutomationState
    | AutomationRunState
    | CanvasState
    | EmptyState;
  /** The state includes every action up to and including this `serverSeq`. */
  fromSeq: number;
}

/** Any action, of any channel. */
export type StateAction =
  | AnnotationsEntryRemovedAction
  | AnnotationsEntrySetAction
  | AnnotationsRemovedAction
  | AnnotationsSetAction
  | AnnotationsUpdatedAction
  | AutomationCreateRequestedAction
  | AutomationRemovedAction
  | AutomationSetAction
  | AutomationUpdateRequestedAction
  | AutomationRunCancelRequestedAction
  | AutomationRunLifecycleChangedAction
  | AutomationRunPrimarySessionChangedAction
  | AutomationRunSessionRemovedAction
  | AutomationRunSessionSetAction
  | CanvasStateChangedAction
  | ChangesetClearedAction
  | ChangesetContentChangedAction
  | ChangesetFileRemovedAction
  | ChangesetFileSetAction
  | ChangesetFilesReviewChangedAction
  | ChangesetOperationStatusChangedAction
  | ChangesetOperationsChangedAction
  | ChangesetStatusChangedAction
  | ChatActivityChangedAction
  | ChatBackgroundWorkRemovedAction
  | ChatBackgroundWorkSetAction
  | ChatCanvasesChangedAction
  | ChatChangesetsChangedAction
  | ChatConfigChangedAction
  | ChatDeltaAction
  | ChatDraftChangedAction
  | ChatErrorAction
  | ChatInputAnswerChangedAction
  | ChatInputCompletedAction
  | ChatInputRequestedAction
  | ChatIsArchivedChangedAction
  | ChatIsReadChangedAction
  | ChatMovableChangedAction
  | ChatMovedAction
  | ChatPendingMessageRemovedAction
  | ChatPendingMessageSetAction
  | ChatQueuedMessagesReorderedAction
  | ChatReasoningAction
  | ChatResponsePartAction
  | ChatToolCallAuthRequiredAction
  | ChatToolCallAuthResolvedAction
  | ChatToolCallCompleteAction
  | ChatToolCallConfirmedAction
  | ChatToolCallContentChangedAction
  | ChatToolCallDeltaAction
  | ChatToolCallReadyAction
  | ChatToolCallResultConfirmedAction
  | ChatToolCallStartAction
  | ChatTruncatedAction
  | ChatTurnCancelledAction
  | ChatTurnCompleteAction
  | ChatTurnResumeAction
  | ChatTurnStartedAction
  | ChatTurnsLoadedAction
  | ChatUsageAction
  | ChatWorkingDirectoryRemovedAction
  | ChatWorkingDirectorySetAction
  | ResourceWatchChangedAction
  | RootActiveSessionsChangedAction
  | RootAgentsChangedAction
  | RootConfigChangedAction
  | RootTerminalsChangedAction
  | SessionActiveClientRemovedAction
  | SessionActiveClientSetAction
  | SessionActivityChangedAction
  | SessionChangesetsChangedAction
  | SessionChatAddedAction
  | SessionChatRemovedAction
  | SessionChatUpdatedAction
  | SessionChatsReorderedAction
  | SessionConfigChangedAction
  | SessionCreationFailedAction
  | SessionCustomizationRemovedAction
  | SessionCustomizationToggledAction
  | SessionCustomizationUpdatedAction
  | SessionCustomizationsChangedAction
  | SessionDefaultChatChangedAction
  | SessionInputNeededRemovedAction
  | SessionInputNeededSetAction
  | SessionIsArchivedChangedAction
  | SessionIsReadChangedAction
  | SessionMcpServerBackgroundRequestedAction
  | SessionMcpServerStartRequestedAction
  | SessionMcpServerStateChangedAction
  | SessionMcpServerStopRequestedAction
  | SessionMetaChangedAction
  | SessionReadyAction
  | SessionServerToolsChangedAction
  | SessionTitleChangedAction
  | SessionWorkingDirectoryRemovedAction
  | SessionWorkingDirectoryReplacedAction
  | SessionWorkingDirectorySetAction
  | TerminalClaimedAction
  | TerminalClearedAction
  | TerminalCommandDetectionAvailableAction
  | TerminalCommandExecutedAction
  | TerminalCommandFinishedAction
  | TerminalCwdChangedAction
  | TerminalDataAction
  | TerminalExitedAction
  | TerminalInputAction
  | TerminalResizedAction
  | TerminalTitleChangedAction;

export type StringOrMarkdown =
  | string
  | {
      markdown: string;
    };

export interface SubscribeParams {
  channel: URI;
  delivery?: SubscriptionDeliveryOptions;
  view?: SubscribeView;
  /**
   * Asks for windowed delivery.
   * @since 1.1.0
   * @experimental
   */
  flowControl?: FlowControlRequest;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export interface SubscribeResult {
  /** Absent for a channel that has no state. */
  snapshot?: Snapshot;
  /**
   * Present if the host agreed to windowed delivery. The snapshot then follows in `channel/snapshot`.
   * @since 1.1.0
   * @experimental
   */
  flowControl?: FlowControlGrant;
}

export interface SubscribeView {
  /** How many finished turns to include. The host may send more. */
  turns?: number;
}

export interface SubscriptionDeliveryOptions {
  /** How long the host may hold actions back in order to merge them. */
  maxLatencyMs?: number;
}

export interface SystemNotificationResponsePart {
  kind: "systemNotification";
  content: StringOrMarkdown;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

/**
 * @since 1.1.0
 * @experimental
 */
export interface TcpDataParams {
  channel: URI;
  /** Base64. */
  data: string;
}

/**
 * The sender has no more to write.
 * @since 1.1.0
 * @experimental
 */
export interface TcpEofParams {
  channel: URI;
}

/**
 * Aborts the connection.
 * @since 1.1.0
 * @experimental
 */
export interface TcpResetParams {
  channel: URI;
}

/** The channel to subscribe to for each signal that the host exports. */
export interface TelemetryCapabilities {
  /** May be a template with a `level` variable: the lowest severity wanted. */
  logs?: URI;
  traces?: URI;
  metrics?: URI;
}

/** Who holds the terminal. Someone always does. */
export type TerminalClaim = TerminalClientClaim | TerminalSessionClaim;

export interface TerminalClaimedAction {
  type: "terminal/claimed";
  claim: TerminalClaim;
}

export interface TerminalClearedAction {
  type: "terminal/cleared";
}

export interface TerminalClientClaim {
  kind: "client";
  clientId: string;
}

export interface TerminalCommandDetectionAvailableAction {
  type: "terminal/commandDetectionAvailable";
}

export interface TerminalCommandExecutedAction {
  commandId: string;
  commandLine: string;
  /** Unix time in milliseconds. */
  timestamp: number;
  type: "terminal/commandExecuted";
}

export interface TerminalCommandFinishedAction {
  type: "terminal/commandFinished";
  commandId: string;
  exitCode?: number;
  durationMs?: number;
}

export interface TerminalCommandPart {
  commandId: string;
  commandLine: string;
  /** Unix time in milliseconds. */
  timestamp: number;
  type: "command";
  output: string;
  isComplete: boolean;
  exitCode?: number;
  durationMs?: number;
}

export interface TerminalCommandResult {
  exitCode?: number;
  /** Some or all of the output. */
  preview?: string;
  truncated?: boolean;
}

export type TerminalContentPart = TerminalUnclassifiedPart | TerminalCommandPart;

export interface TerminalCwdChangedAction {
  type: "terminal/cwdChanged";
  cwd: URI;
}

/** Output from the process. */
export interface TerminalDataAction {
  type: "terminal/data";
  data: string;
}

export interface TerminalExitedAction {
  type: "terminal/exited";
  exitCode?: number;
}

export interface TerminalExitedLifecycleState {
  status: "exited";
  exitCode?: number;
}

/** A terminal as the root channel lists it. */
export interface TerminalInfo {
  resource: URI;
  title: string;
  claim: TerminalClaim;
  lifecycle: TerminalLifecycleState;
}

/** Keystrokes for the process. Changes no state: any echo comes back as `terminal/data`. */
export interface TerminalInputAction {
  type: "terminal/input";
  data: string;
}

export type TerminalLifecycleState = TerminalRunningLifecycleState | TerminalExitedLifecycleState;

export interface TerminalResizedAction {
  type: "terminal/resized";
  cols: number;
  rows: number;
}

export interface TerminalRunningLifecycleState {
  status: "running";
}

export interface TerminalSessionClaim {
  kind: "session";
  session: URI;
  chat: URI;
  turnId?: string;
  toolCallId?: string;
}

export interface TerminalState {
  title: string;
  content: TerminalContentPart[];
  lifecycle: TerminalLifecycleState;
  claim: TerminalClaim;
  /** VS Code sends a plain file path. */
  cwd?: URI;
  cols?: number;
  rows?: number;
  /** Trust the boundaries of `command` parts only when this is true. */
  supportsCommandDetection?: boolean;
  isPty?: boolean;
}

export interface TerminalTitleChangedAction {
  type: "terminal/titleChanged";
  title: string;
}

/** Output that belongs to no command. */
export interface TerminalUnclassifiedPart {
  type: "unclassified";
  value: string;
}

/** Both numbers count from zero. */
export interface TextPosition {
  line: number;
  character: number;
}

export interface TextRange {
  start: TextPosition;
  end: TextPosition;
}

export interface TextSelection {
  range: TextRange;
}

/** What a tool claims about itself. Nothing enforces it. */
export interface ToolAnnotations {
  title?: string;
  readOnlyHint?: boolean;
  destructiveHint?: boolean;
  idempotentHint?: boolean;
  openWorldHint?: boolean;
}

export interface ToolCallAuthRequiredState {
  /** What to show while the call is under way. */
  invocationMessage: StringOrMarkdown;
  confirmed: ToolCallConfirmationReason;
  toolCallId: string;
  toolName: string;
  displayName: string;
  status: "auth-required";
  contributor: ToolCallMcpContributor;
  auth: McpAuthRequirement;
  toolInput?: ToolInput;
  selectedOption?: ConfirmationOption;
  /** What the agent hopes to achieve with the call. */
  intention?: string;
  content?: ToolResultContent[];
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export type ToolCallCancellationReason = "denied" | "skipped" | "result-denied";

export interface ToolCallCancelledState {
  /** What to show while the call is under way. */
  invocationMessage: StringOrMarkdown;
  toolCallId: string;
  toolName: string;
  displayName: string;
  status: "cancelled";
  reason: ToolCallCancellationReason;
  toolInput?: ToolInput;
  /** What the agent hopes to achieve with the call. */
  intention?: string;
  contributor?: ToolCallContributor;
  reasonMessage?: StringOrMarkdown;
  /** What the user would like the agent to do instead. */
  userSuggestion?: Message;
  selectedOption?: ConfirmationOption;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export interface ToolCallClientContributor {
  kind: "client";
  clientId: string;
}

/** The tool ran. `success` says how that went. */
export interface ToolCallCompletedState {
  success: boolean;
  /** What to show once the call is over. */
  pastTenseMessage: StringOrMarkdown;
  /** What to show while the call is under way. */
  invocationMessage: StringOrMarkdown;
  confirmed: ToolCallConfirmationReason;
  toolCallId: string;
  toolName: string;
  displayName: string;
  status: "completed";
  content?: ToolResultContent[];
  structuredContent?: Record<string, unknown>;
  error?: {
    message: string;
    code?: string;
  };
  /**
   * The `_meta` that an MCP tool returned.
   * @since 1.1.0
   */
  resultMetadata?: Record<string, unknown>;
  toolInput?: ToolInput;
  selectedOption?: ConfirmationOption;
  /** What the agent hopes to achieve with the call. */
  intention?: string;
  contributor?: ToolCallContributor;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

/** Why a call was allowed to run. */
export type ToolCallConfirmationReason = "not-needed" | "user-action" | "setting" | (string & {});

/** A call that waits for someone to approve it, or its result. */
export type ToolCallConfirmationState = ToolCallPendingConfirmationState | ToolCallPendingResultConfirmationState;

/** Who runs the tool, when the host doesn't. */
export type ToolCallContributor = ToolCallClientContributor | ToolCallMcpContributor;

export interface ToolCallMcpContributor {
  kind: "mcp";
  customizationId: string;
}

export interface ToolCallPendingConfirmationState {
  /** What to show while the call is under way. */
  invocationMessage: StringOrMarkdown;
  toolCallId: string;
  toolName: string;
  displayName: string;
  status: "pending-confirmation";
  confirmationTitle?: StringOrMarkdown;
  riskAssessment?: ToolCallRiskAssessment;
  /** A preview of what the call would change. */
  edits?: FileEditCollection;
  /** Whether an approval may carry `editedToolInput`. */
  editable?: boolean;
  options?: ConfirmationOption[];
  toolInput?: ToolInput;
  /** What the agent hopes to achieve with the call. */
  intention?: string;
  contributor?: ToolCallContributor;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export interface ToolCallPendingResultConfirmationState {
  success: boolean;
  /** What to show once the call is over. */
  pastTenseMessage: StringOrMarkdown;
  /** What to show while the call is under way. */
  invocationMessage: StringOrMarkdown;
  confirmed: ToolCallConfirmationReason;
  toolCallId: string;
  toolName: string;
  displayName: string;
  status: "pending-result-confirmation";
  content?: ToolResultContent[];
  structuredContent?: Record<string, unknown>;
  error?: {
    message: string;
    code?: string;
  };
  /**
   * The `_meta` that an MCP tool returned.
   * @since 1.1.0
   */
  resultMetadata?: Record<string, unknown>;
  toolInput?: ToolInput;
  selectedOption?: ConfirmationOption;
  /** What the agent hopes to achieve with the call. */
  intention?: string;
  contributor?: ToolCallContributor;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export interface ToolCallResponsePart {
  kind: "toolCall";
  toolCall: ToolCallState;
}

export interface ToolCallResult {
  success: boolean;
  /** What to show once the call is over. */
  pastTenseMessage: StringOrMarkdown;
  content?: ToolResultContent[];
  structuredContent?: Record<string, unknown>;
  error?: {
    message: string;
    code?: string;
  };
  /**
   * The `_meta` that an MCP tool returned.
   * @since 1.1.0
   */
  resultMetadata?: Record<string, unknown>;
}

export type ToolCallRiskAssessment = ToolCallRiskAssessmentLoadingState | ToolCallRiskAssessmentCompleteState;

export interface ToolCallRiskAssessmentCompleteState {
  status: "complete";
  kind: ToolCallRiskAssessmentKind;
  reason: StringOrMarkdown;
  /** From 0, unsafe, to 1, safe. */
  safety: number;
}

export type ToolCallRiskAssessmentKind = "judge" | (string & {});

export interface ToolCallRiskAssessmentLoadingState {
  status: "loading";
  kind: ToolCallRiskAssessmentKind;
}

export interface ToolCallRunningState {
  /** What to show while the call is under way. */
  invocationMessage: StringOrMarkdown;
  confirmed: ToolCallConfirmationReason;
  toolCallId: string;
  toolName: string;
  displayName: string;
  status: "running";
  toolInput?: ToolInput;
  selectedOption?: ConfirmationOption;
  /** What the agent hopes to achieve with the call. */
  intention?: string;
  contributor?: ToolCallContributor;
  /** Its output so far. */
  content?: ToolResultContent[];
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export type ToolCallState =
  | ToolCallStreamingState
  | ToolCallPendingConfirmationState
  | ToolCallRunningState
  | ToolCallAuthRequiredState
  | ToolCallPendingResultConfirmationState
  | ToolCallCompletedState
  | ToolCallCancelledState;

/** The model is still writing the arguments. */
export interface ToolCallStreamingState {
  toolCallId: string;
  toolName: string;
  displayName: string;
  status: "streaming";
  /** What the agent hopes to achieve with the call. */
  intention?: string;
  contributor?: ToolCallContributor;
  partialInput?: string;
  invocationMessage?: StringOrMarkdown;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export interface ToolDefinition {
  name: string;
  title?: string;
  description?: string;
  inputSchema?: ToolSchema;
  outputSchema?: ToolSchema;
  annotations?: ToolAnnotations;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

/** The arguments as JSON text, or where to read them. */
export type ToolInput = string | ContentRef;

export type ToolResultContent =
  | ToolResultTextContent
  | ToolResultEmbeddedResourceContent
  | ToolResultResourceContent
  | ToolResultFileEditContent
  | ToolResultTerminalContent
  | ToolResultSubagentContent;

export interface ToolResultEmbeddedResourceContent {
  type: "embeddedResource";
  /** Base64. */
  data: string;
  contentType: string;
}

export interface ToolResultFileEditContent {
  type: "fileEdit";
  before?: FileEditSide;
  after?: FileEditSide;
  diff?: FileEditDiffStats;
}

export interface ToolResultResourceContent {
  uri: URI;
  type: "resource";
  /** Roughly how many bytes to expect. */
  sizeHint?: number;
  contentType?: string;
  /** Differs whenever the content does, so it can key a cache. */
  nonce?: string;
}

export interface ToolResultSubagentContent {
  type: "subagent";
  /** The subagent's chat. */
  resource: URI;
  title: string;
  agentName?: string;
  description?: string;
}

export interface ToolResultTerminalContent {
  type: "terminal";
  /** The terminal channel that has the output. */
  resource: URI;
  title: string;
  isPty?: boolean;
  result?: TerminalCommandResult;
}

export interface ToolResultTextContent {
  type: "text";
  text: string;
}

/** A JSON Schema for an object. Any other keyword of JSON Schema may be added. */
export interface ToolSchema {
  type: "object";
  properties?: Record<string, Record<string, unknown>>;
  required?: string[];
  [k: string]: unknown;
}

/** A finished turn. If it failed, its last response part says why. */
export interface Turn {
  id: string;
  message: Message;
  responseParts: ResponsePart[];
  state: TurnState;
  usage?: UsageInfo;
  /** ISO 8601. */
  startedAt?: string;
  /** In milliseconds. */
  duration?: number;
}

export type TurnState = "complete" | "cancelled" | "error";

/** Opaque text that names a channel or a resource. Never normalise it: hosts compare it as it is. */
export type URI = string;

export interface UnsubscribeParams {
  channel: URI;
}

export interface UnsupportedProtocolVersionErrorData {
  /** Versions, or ranges such as `^0.9.0`. */
  supportedVersions: string[];
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export interface UsageInfo {
  inputTokens?: number;
  outputTokens?: number;
  model?: string;
  cacheReadTokens?: number;
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}
