import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { isProblem, type Problem } from "../engine/api";
import { engine } from "../engine/engine";
import { ProblemNotice } from "./Findings";

/** A browser lays out a longer text so slowly that typing would stall. */
const LONGEST_TO_EDIT = 100_000;

interface Props {
  readonly id: string;
  readonly label: string;
  readonly placeholder: string;
  readonly text: string;
  readonly onType: (text: string) => void;
  /** For a text that takes the old one's place. */
  readonly onReplace: (text: string) => void;
  readonly reader: "readQuestion" | "readCapture";
  readonly problem: Problem | undefined;
  readonly children?: ComponentChildren;
}

/** A box to type or paste in, or to drop a file on, with what is wrong beside it. */
export function TextBox(props: Props): VNode {
  const { id, text, onReplace } = props;
  const [dropped, setDropped] = useState<{ name: string; text: string; problem?: Problem }>();

  async function read(file: File | undefined): Promise<void> {
    if (file) {
      const result = await engine.ask({ call: props.reader, texts: { name: file.name }, file });
      if (isProblem(result)) {
        setDropped({ name: file.name, text, problem: result });
      } else {
        setDropped({ name: file.name, text: result.text });
        onReplace(result.text);
      }
    }
  }

  function onDrop(event: DragEvent): void {
    if (event.dataTransfer?.files[0] && !event.defaultPrevented) {
      event.preventDefault();
      void read(event.dataTransfer.files[0]);
    }
  }

  // A file that is dropped outside every box is taken for the question.
  useLayoutEffect(() => {
    if (props.reader === "readQuestion") {
      document.ondrop = onDrop;
      document.ondragover = (event) => !event.dataTransfer?.types.includes("Files");
    }
  });

  const file = dropped?.text === text ? dropped : undefined;
  const problem = file?.problem ?? props.problem;
  return (
    <div class="box" onDrop={onDrop}>
      <div class="row spread">
        <label for={id}>{props.label}</label>
        <label class="button">
          Open a file
          <input
            type="file"
            onChange={({ currentTarget }) => {
              void read(currentTarget.files?.[0]);
              currentTarget.value = "";
            }}
          />
        </label>
      </div>
      {text.length > LONGEST_TO_EDIT ? (
        <p class="notice">
          {text.length.toLocaleString("en")} characters, too many to edit here.{" "}
          <button type="button" id={id} aria-label="Clear" onClick={() => onReplace("")}>
            Clear
          </button>
        </p>
      ) : (
        <textarea
          id={id}
          value={text}
          placeholder={props.placeholder}
          spellcheck={false}
          autocapitalize="off"
          autocomplete="off"
          aria-invalid={problem !== undefined}
          aria-describedby={`${id}-status`}
          onInput={({ currentTarget }) => props.onType(currentTarget.value)}
          onPaste={(event) => {
            const pasted = event.clipboardData?.getData("text") ?? "";
            if (pasted.length > LONGEST_TO_EDIT) {
              event.preventDefault();
              const { selectionStart, selectionEnd } = event.currentTarget;
              onReplace(text.slice(0, selectionStart) + pasted + text.slice(selectionEnd));
            }
          }}
        />
      )}
      <div id={`${id}-status`} class="status" role="status">
        {file && !file.problem && <p>From {file.name}.</p>}
        {problem ? <ProblemNotice problem={problem} /> : props.children}
      </div>
    </div>
  );
}
