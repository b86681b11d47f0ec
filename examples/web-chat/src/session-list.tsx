import { type HostConnection, SessionStatus } from "@ahp/client";
import { useStore } from "@ahp/react";
import { OnceButton } from "./once-button.js";

const ACTIVITIES: Record<number, [label: string, tone: string]> = {
  [SessionStatus.InProgress]: ["Working", "busy"],
  [SessionStatus.InputNeeded]: ["Needs you", "warn"],
  [SessionStatus.Error]: ["Failed", "bad"],
};

interface Props {
  host: HostConnection;
  selected?: string;
  isCreating: boolean;
  onCreate(): void;
  onSelect(uri: string): void;
}

export function SessionList({ host, selected, isCreating, onCreate, onSelect }: Props) {
  const sessions = useStore(host.sessions);

  return (
    <nav aria-label="Sessions">
      <OnceButton group="create" className="create" disabled={isCreating} onPress={onCreate}>
        <span aria-hidden>+</span> New session
      </OnceButton>
      <h2>Sessions {sessions.status === "stale" && <span className="badge warn">Out of date</span>}</h2>
      <ul>
        {sessions.state?.map(({ resource, title, status }) => {
          const [activity, tone] = ACTIVITIES[status & SessionStatus.ActivityMask] ?? [];
          const current = resource === selected;
          return (
            <li key={resource}>
              <button type="button" aria-current={current} onClick={() => current || onSelect(resource)}>
                <span className="title">{title || "Untitled"}</span>
                {activity && <span role="img" aria-label={activity} title={activity} className={`dot ${tone}`} />}
              </button>
            </li>
          );
        })}
      </ul>
    </nav>
  );
}
