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
  async function workspaceFor({ principal }: Peer, operation: keyof CommandMap, uri: string): Promise<Workspace> {
    await access.requireFile({ principal, operation, uri });
    if (!access.workspace) throw denied("This host serves no files.");
    return access.workspace;
  }

  /** A session's texts are part of its content, so whoever may subscribe to it may read them. */
  async function readContent(uri: string, call: Pick<Call<never>, "peer" | "open">): Promise<string> {
    const content = await storage.readJson<ContentRecord>(uri);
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
        return;
      }
      const workspace = await workspaceFor(call.peer, "resourceRead", uri);
      call.reply(await workspace.read(params));
    },
    async resourceList(params, { peer, reply }) {
      const workspace = await workspaceFor(peer, "resourceList", params.uri);
      reply(await workspace.list(params));
    },
    async resourceResolve(params, { peer, reply }) {
      const workspace = await workspaceFor(peer, "resourceResolve", params.uri);
      reply(await workspace.resolve(params));
    },
    async resourceRequest({ channel, uri, write }, { peer, reply }) {
      if (write) readOnly();
      try {
        const workspace = await workspaceFor(peer, "resourceRequest", uri);
        await workspace.resolve({ channel, uri });
      } catch {
        throw denied(`This host doesn't serve you ${clip(uri)}.`);
      }
      reply({});
    },
    resourceWrite: readOnly,
    resourceCopy: readOnly,
    resourceMove: readOnly,
    resourceDelete: readOnly,
    resourceMkdir: readOnly,
  };
}
