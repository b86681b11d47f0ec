import { TestHost } from "@ahp/testing";
import { linePeer } from "./line-peer.js";

new TestHost().accept(linePeer(process.stdin, process.stdout));
