import { AhpClient, JsonSerializer, unwrap } from "@ahp/client";
import { createAhpServices, MemoryClientIdStore, MultiHostClient } from "@ahp/multihost";
import { expect, test, vi } from "vitest";
import { fleet } from "./setup.js";

test("hosts and clients share the services, and are closed with them", async () => {
  const { clock, newServer } = fleet();
  const server = newServer();
  const serializer = new JsonSerializer();
  const encode = vi.spyOn(serializer, "encode");
  const services = createAhpServices({ clock, serializer });
  const host = unwrap(await services.hosts.addHost({ id: "a", transport: server.transport }));
  await services.clientFactory(await server.transport()).initialize({ clientId: "wire" });
  expect(encode.mock.calls.map(([{ params }]) => params.clientId)).toEqual([host.clientId, "wire"]);
  expect(await services.clientIdStore.load("a")).toBe(host.clientId);
  expect(services.hosts.snapshotOf("a").lastConnectedAt).toBe(clock.now());
  await Promise.all([services.close(), services.close()]);
  await clock.settle();
  expect(server.connectionCount).toBe(0);
  const late = await server.transport();
  expect(() => services.clientFactory(late)).toThrow(/closed/);
});

test("each service can be replaced, and one that fails to close stops no other", async () => {
  const { clock, newServer } = fleet();
  class Stubborn extends MultiHostClient {
    close() {
      throw new Error("stuck");
    }
  }
  const dispose = vi.fn();
  const clientIdStore = Object.assign(new MemoryClientIdStore(), { [Symbol.dispose]: dispose });
  const clientFactory = vi.fn((transport, options) => AhpClient.connect(transport, options));
  const services = createAhpServices({
    clock,
    clientIdStore,
    clientFactory,
    createHosts: (shared) => new Stubborn(shared),
  });
  const client = services.clientFactory(await newServer().transport(), { requestTimeoutMs: 5 });
  expect(clientFactory.mock.calls[0][1]).toMatchObject({ clock, serializer: services.serializer, requestTimeoutMs: 5 });
  await expect(services.close()).rejects.toMatchObject({ errors: [{ message: "stuck" }] });
  await client.closed;
  expect(dispose).toHaveBeenCalledOnce();
});
