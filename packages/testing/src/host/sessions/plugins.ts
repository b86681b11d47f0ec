import type { PluginCustomization } from "@ahp/abstractions";
import { changesBetween } from "@ahp/host/internal/rules";
import type { Channels } from "../state/channels.js";
import type { Sessions } from "./sessions.js";

interface Needs {
  readonly channels: Channels;
  readonly sessions: Sessions;
}

/** Lists the plugins of a session's active clients among its customizations, for as long as they offer them. */
export function mirrorPlugins({ channels, sessions }: Needs): void {
  function sync(session: string): void {
    const { activeClients, customizations = [] } = channels.require("session", session);
    const offered = activeClients.flatMap(({ clientId, customizations: plugins = [] }) =>
      plugins.map(
        ({ nonce, childEnablement, ...plugin }): PluginCustomization => ({
          ...plugin,
          clientId,
          load: { kind: "loaded" },
        }),
      ),
    );
    const listed = customizations.filter((one) => one.type === "plugin" && one.clientId !== undefined);
    for (const { id } of listed) {
      if (!offered.some((one) => one.id === id)) channels.apply(session, { type: "session/customizationRemoved", id });
    }
    for (const customization of offered) {
      const old = listed.find(({ id }) => id === customization.id);
      if (old && !changesBetween(old, customization)) continue;
      channels.apply(session, { type: "session/customizationUpdated", customization });
    }
  }
  sessions.onCreated.add(sync);
  channels.onApplied.add(({ kind, uri }, { type }) => {
    if (kind === "session" && (type === "session/activeClientSet" || type === "session/activeClientRemoved")) sync(uri);
  });
}
