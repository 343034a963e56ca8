import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Input, OperationName, Result } from "../../protocol.ts";
import { useAction } from "../hooks.ts";
import { Notice } from "../parts.tsx";

/** A field's text; nothing when it is empty. */
export const textOf = (data: FormData, name: string): string | undefined =>
  (data.get(name) as string | null)?.trim() || undefined;

/**
 * A button that unfolds into the fields of one operation. `version` identifies what the form decides on: if it
 * changes while the form is open, the form cannot be submitted until the user accepts the new version.
 */
export function Form<Name extends OperationName>({
  label,
  submit,
  operation,
  input,
  version,
  onDone,
  children,
}: {
  label: string;
  submit: string;
  operation: Name;
  input: (data: FormData) => Input<Name>;
  version?: string;
  onDone?: (result: Result<Name>) => void;
  children: ComponentChildren;
}) {
  const [isOpen, setOpen] = useState(false);
  const [acceptedVersion, setAcceptedVersion] = useState(version);
  const [submittedVersion, setSubmittedVersion] = useState(version);
  const isOutdated = acceptedVersion !== version;
  const { run, error, isBusy } = useAction();
  if (!isOpen)
    return (
      <button
        class="quiet"
        onClick={() => {
          setAcceptedVersion(version);
          setOpen(true);
        }}
      >
        {label}
      </button>
    );
  return (
    <form
      class="form"
      aria-label={label}
      onSubmit={(event) => {
        event.preventDefault();
        setSubmittedVersion(version);
        run(operation, input(new FormData(event.currentTarget)), (result) => {
          setOpen(false);
          onDone?.(result);
        });
      }}
    >
      {children}
      {isOutdated && !isBusy ? (
        <p class="notice" role="alert">
          This has changed since you opened the form. Review it above.{" "}
          <button type="button" class="link" onClick={() => setAcceptedVersion(version)}>
            Continue with the current version
          </button>
        </p>
      ) : (
        <Notice error={submittedVersion === version ? error : undefined} />
      )}
      <fieldset class="actions" disabled={isBusy}>
        <button class="primary" disabled={isOutdated}>
          {submit}
        </button>
        <button type="button" onClick={() => setOpen(false)}>
          Cancel
        </button>
      </fieldset>
    </form>
  );
}

export const Field = ({
  name,
  label,
  isOptional,
  start,
}: {
  name: string;
  label: string;
  isOptional?: boolean;
  start?: string;
}) => (
  <input
    name={name}
    aria-label={label}
    placeholder={label}
    required={!isOptional}
    defaultValue={start}
    autocomplete="off"
  />
);

export const Choices = ({
  name,
  label,
  options,
  value,
  onChoose,
}: {
  name: string;
  label: string;
  options: readonly (readonly [value: string, text: string])[];
  value?: string;
  onChoose?: (value: string) => void;
}) => (
  <select
    name={name}
    aria-label={label}
    value={value}
    required
    onChange={({ currentTarget }) => onChoose?.(currentTarget.value)}
  >
    {options.map(([each, text]) => (
      <option key={each} value={each}>
        {text}
      </option>
    ))}
  </select>
);
