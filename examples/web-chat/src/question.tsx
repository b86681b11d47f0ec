import type { ChatInputQuestion, InputRequestResponsePart, PendingQuestion, Result } from "@ahp/client";
import { answerFrom, describeAnswer, type Entry, faultIn, initialEntry } from "./answers.js";
import { Notice } from "./notice.js";
import { OnceButton } from "./once-button.js";
import { save, useSaved } from "./saved.js";
import { useAttempt } from "./use-attempt.js";

const RESPONSES = { accept: "Answered", decline: "Declined", cancel: "Cancelled" };

interface Props {
  /** Names this request among all others, for keeping a half-filled answer. */
  id: string;
  part: Pick<InputRequestResponsePart, "request" | "response">;
  question?: PendingQuestion;
}

export function Question({ id, part: { request, response }, question }: Props) {
  const { message, url, questions = [], answers } = request;
  const key = `answers ${id}`;
  const entries = new Map(useSaved<[string, Entry][]>(key));
  const entryOf = (asked: ChatInputQuestion) => entries.get(asked.id) ?? initialEntry(asked);
  const [failure, attempt] = useAttempt(question);

  async function respond(call: Promise<Result<void>>) {
    if ((await attempt(call)).ok) save(key, undefined);
  }

  function answer() {
    if (!question) return;
    const given = questions.map((asked) => [asked.id, answerFrom(asked, entryOf(asked))]);
    void respond(question.answer(Object.fromEntries(given)));
  }

  return (
    <form className="card" aria-label="Question" onSubmit={(event) => event.preventDefault()}>
      <h3>
        {message ?? "Question"}
        <span className={question && !response ? "badge warn" : "badge"}>
          {response ? RESPONSES[response] : "Unanswered"}
        </span>
      </h3>
      {url && <pre>{url}</pre>}
      {response === "accept" &&
        questions.map((asked) => (
          <dl key={asked.id}>
            <dt>{asked.message}</dt>
            <dd>{describeAnswer(asked, answers?.[asked.id])}</dd>
          </dl>
        ))}
      {!response &&
        questions.map((asked) => (
          <fieldset key={asked.id} disabled={!question}>
            <legend>{asked.message}</legend>
            <Field
              asked={asked}
              entry={entryOf(asked)}
              onChange={(entry) => save(key, [...entries.set(asked.id, entry)])}
            />
          </fieldset>
        ))}
      {failure && <Notice title="Your answer didn't count">{failure}</Notice>}
      {question && !response && (
        <div className="actions">
          <OnceButton group="answer" onPress={() => respond(question.decline())}>
            Decline
          </OnceButton>
          <OnceButton group="answer" type="submit" className="primary" onPress={answer}>
            Answer
          </OnceButton>
        </div>
      )}
    </form>
  );
}

interface FieldProps {
  asked: ChatInputQuestion;
  entry: Entry;
  onChange(entry: Entry): void;
}

function Field({ asked, entry, onChange }: FieldProps) {
  const { id: name, message, required } = asked;
  const ref = (input: HTMLInputElement | null) => input?.setCustomValidity(faultIn(asked, entry));

  if (asked.kind === "single-select" || asked.kind === "multi-select" || asked.kind === "boolean") {
    const isSingle = asked.kind === "single-select";
    const options = asked.kind === "boolean" ? [{ id: "true", label: "Yes" }] : asked.options;
    const toggled = (id: string) => (entry.includes(id) ? entry.filter((each) => each !== id) : [...entry, id]);
    return options.map(({ id, label }) => (
      <label key={id}>
        <input
          ref={ref}
          type={isSingle ? "radio" : "checkbox"}
          name={name}
          required={isSingle && required}
          checked={entry.includes(id)}
          onChange={() => onChange(isSingle ? [id] : toggled(id))}
        />{" "}
        {label}
      </label>
    ));
  }

  const limits =
    asked.kind === "text"
      ? { maxLength: asked.max }
      : { type: "number", step: asked.kind === "integer" ? 1 : "any", min: asked.min, max: asked.max };
  return (
    <input
      {...limits}
      ref={ref}
      aria-label={message}
      required={required}
      value={entry[0] ?? ""}
      onChange={(event) => onChange([event.target.value])}
    />
  );
}
