import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { App } from "./app.js";
import { connectTo } from "./connect-to.js";

// A connection outlives any render, so it is made outside React.
const initial = connectTo(import.meta.env.VITE_HOST_URL);
const root = document.getElementById("root");
if (!root) throw new Error("The page has no #root element.");

createRoot(root).render(
  <StrictMode>
    <App initial={initial} />
  </StrictMode>,
);
