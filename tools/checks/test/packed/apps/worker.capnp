using Workerd = import "/workerd/workerd.capnp";

const config :Workerd.Config = (
  services = [
    (name = "app", worker = (
      modules = [(name = "bundle.js", esModule = embed "bundle.js")],
      compatibilityDate = "2026-04-01",
    )),
    # A worker's outgoing connections go through this service, which refuses loopback by default.
    (name = "internet", network = (allow = ["127.0.0.1/32"])),
  ],
);
