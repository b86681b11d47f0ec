import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { App } from "./app.js";
import { connectAgain } from "./connect-to.js";
import { rescueFocus } from "./focus.js";

// A connection outlives any render, so it is made outside React.
const initial = connectAgain(import.meta.env.VITE_HOST_URL);
const root = document.getElementById("root");
if (!root) throw new Error("The page has no #root element.");

rescueFocus(root);
createRoot(root).render(
  <StrictMode>
    <App initial={initial} />
  </StrictMode>,
);
