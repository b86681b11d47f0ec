/** Each member becomes an exported value. */
export interface Constants {
  /** The one root channel, which commands about the whole connection also name. */
  ROOT_URI: "ahp-root://";
  /**
   * The one channel that lists automations.
   * @experimental
   */
  AUTOMATIONS_URI: "ahp-automations://";
  /** The versions that a client offers, favourite first. 0.10.0 is VS Code 1.141's name for 1.0.0. */
  PROTOCOL_VERSIONS: ["1.1.0", "1.0.0", "0.10.0", "0.9.0"];
  /** The bits of a status. `status & ActivityMask` is one of the first four; the others are flags. */
  SessionStatus: {
    Idle: 1;
    Error: 2;
    InProgress: 8;
    /** Includes the `InProgress` bit. */
    InputNeeded: 24;
    IsRead: 32;
    IsArchived: 64;
    ActivityMask: 31;
  };
}
