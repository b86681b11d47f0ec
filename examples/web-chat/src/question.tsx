import type { Answer, ChatInputQuestion, InputRequestResponsePart, PendingQuestion } from "@ahp/client";
import type { SubmitEvent } from "react";
import type { Attempt } from "./attempt.js";

const RESPONSES = { accept: "Answered", decline: "Declined", cancel: "Cancelled" };

interface Props {
  part: InputRequestResponsePart;
  question?: PendingQuestion;
  attempt: Attempt;
}

export function Question({ part: { request, response }, question, attempt }: Props) {
  const { message, url, questions = [] } = request;

  function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const answers = questions.map((asked) => [asked.id, answerTo(asked, form)]);
    if (question) attempt(question.answer(Object.fromEntries(answers)));
  }

  return (
    <form className="card" aria-label="Question" onSubmit={submit}>
      <h3>
        {message ?? "Question"}
        <span className={question ? "badge warn" : "badge"}>{response ? RESPONSES[response] : "Unanswered"}</span>
      </h3>
      {url && <pre>{url}</pre>}
      {!response &&
        questions.map((asked) => (
          <fieldset key={asked.id} disabled={!question}>
            <legend>{asked.message}</legend>
            <Field asked={asked} />
          </fieldset>
        ))}
      {question && (
        <div className="actions">
          <button type="button" onClick={() => attempt(question.decline())}>
            Decline
          </button>
          <button type="submit" className="primary">
            Answer
          </button>
        </div>
      )}
    </form>
  );
}

function Field({ asked }: { asked: ChatInputQuestion }) {
  const { id: name, message, required } = asked;
  const common = { name, required, "aria-label": message };
  switch (asked.kind) {
    case "single-select":
    case "multi-select": {
      const single = asked.kind === "single-select";
      return asked.options.map(({ id, label }) => (
        <label key={id}>
          <input type={single ? "radio" : "checkbox"} name={name} value={id} required={single && required} /> {label}
        </label>
      ));
    }
    case "boolean":
      return (
        <label>
          <input type="checkbox" name={name} defaultChecked={asked.defaultValue} /> Yes
        </label>
      );
    case "number":
    case "integer": {
      const { kind, min, max, defaultValue } = asked;
      const step = kind === "integer" ? 1 : "any";
      return <input {...common} type="number" step={step} min={min} max={max} defaultValue={defaultValue} />;
    }
    default:
      return <input {...common} minLength={asked.min} maxLength={asked.max} defaultValue={asked.defaultValue} />;
  }
}

function answerTo({ id, kind }: ChatInputQuestion, form: FormData): Answer {
  if (kind === "boolean") return form.has(id);
  const values = form.getAll(id).map(String);
  if (kind === "multi-select") return values;
  if (!values[0]) return { state: "skipped" };
  return kind === "number" || kind === "integer" ? Number(values[0]) : values[0];
}
