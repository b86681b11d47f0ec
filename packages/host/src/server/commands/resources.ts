import type { CommandMap } from "@ahp/abstractions";
import { isContentUri } from "../../rules/uris.js";
import type { ContentRecord } from "../../store/records.js";
import type { Storage } from "../../store/storage.js";
import { clip, denied, notFound } from "../../support/problems.js";
import type { Workspace } from "../../workspace.js";
import type { Peer } from "../peer.js";
import { type Call, type CommandServices, type Commands, openFor } from "./command.js";

function readOnly(): never {
  throw denied("This host's files are read-only.");
}

export function resourceCommands({ access }: CommandServices, storage: Storage): Commands {
  function workspaceFor({ principal }: Peer, operation: keyof CommandMap, uri: string): Workspace {
    access.require({ principal, operation, uri });
    if (!access.workspace) throw denied("This host serves no files.");
    return access.workspace;
  }

  /** A session's texts are part of its content, so whoever may subscribe to it may read them. */
  async function readContent(uri: string, call: Pick<Call<never>, "peer" | "open">): Promise<string> {
    const content = await storage.read(
      async (store): Promise<ContentRecord | null> => JSON.parse((await store.readValue(uri)) ?? "null"),
    );
    if (!content) throw notFound(`There is no content at ${clip(uri)}.`);
    const session = await openFor(access, call, "subscribe", "session", content.session);
    access.require({ principal: call.peer.principal, operation: "resourceRead", uri, session: session.ref });
    return content.text;
  }

  return {
    async resourceRead(params, call) {
      const { uri } = params;
      if (isContentUri(uri)) {
        call.reply({ data: await readContent(uri, call), encoding: "utf-8", contentType: "text/plain" });
      } else call.reply(await workspaceFor(call.peer, "resourceRead", uri).read(params));
    },
    resourceList: async (params, { peer, reply }) =>
      reply(await workspaceFor(peer, "resourceList", params.uri).list(params)),
    resourceResolve: async (params, { peer, reply }) =>
      reply(await workspaceFor(peer, "resourceResolve", params.uri).resolve(params)),
    async resourceRequest({ channel, uri, write }, { peer, reply }) {
      if (write) readOnly();
      await workspaceFor(peer, "resourceRequest", uri)
        .resolve({ channel, uri })
        .catch(() => {
          throw denied(`This host doesn't serve ${clip(uri)}.`);
        });
      reply({});
    },
    resourceWrite: readOnly,
    resourceCopy: readOnly,
    resourceMove: readOnly,
    resourceDelete: readOnly,
    resourceMkdir: readOnly,
  };
}
