import type { ReactNode } from "react";

interface Props {
  title: string;
  tone?: "bad" | "warn";
  action?: ReactNode;
  children: ReactNode;
}

export function Notice({ title, tone = "bad", action, children }: Props) {
  return (
    <div role="alert" className={`notice ${tone}`}>
      <p>
        <strong>{title}.</strong> {children}
      </p>
      {action}
    </div>
  );
}
