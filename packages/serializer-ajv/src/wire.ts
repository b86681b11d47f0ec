/** A precompiled validator. After it returns false, `errors` says why. */
export interface Validator {
  (data: unknown): boolean;
  errors?: readonly ValidatorError[] | null;
}

export interface ValidatorError {
  readonly instancePath: string;
  readonly keyword: string;
  readonly params: Readonly<Record<string, unknown>>;
  readonly message?: string;
}

/** A named set of methods, each with a `T` for its params and, if it is a request, for its result. */
export interface Methods<T> {
  /** Shown in problems. */
  readonly name: string;
  /** Requests from the client, as in `CommandMap`. */
  readonly commands?: Readonly<Record<string, { readonly params: T; readonly result: T }>>;
  /** Requests from the host, as in `HostCommandMap`. */
  readonly hostCommands?: Readonly<Record<string, { readonly params: T; readonly result: T }>>;
  readonly clientNotifications?: Readonly<Record<string, T>>;
  readonly hostNotifications?: Readonly<Record<string, T>>;
}

/** An app's own methods with their validators. `compileWire` makes one. */
export type Wire = Methods<Validator>;
