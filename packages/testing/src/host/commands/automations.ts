import type { Automations } from "../automations/automations.js";
import { isName, isString } from "../shape.js";
import type { Commands } from "./command.js";

export const automationCommands = (automations: Automations): Commands => ({
  runAutomation: {
    shape: { automation: isString, requestId: isName },
    run: ({ automation, requestId }) => ({ resource: automations.run(automation, requestId) }),
  },

  // An entry already lists every run that is kept.
  fetchAutomationRuns: {
    shape: { automation: isString },
    run({ automation }) {
      automations.require(automation);
      return {};
    },
  },

  listAutomationTriggerDefinitions: { run: () => ({ items: [] }) },
});
