import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Term, Word } from "../engine/api";

const WORD_BITS = 64;
const BYTES = [56, 48, 40, 32, 24, 16, 8, 0];
const STEPS: Readonly<Record<string, number>> = {
  ArrowLeft: 1,
  ArrowRight: -1,
  ArrowUp: 8,
  ArrowDown: -8,
};

interface Props {
  readonly word: Word;
  /** The same PMU's words on the other machine, if it has the PMU. */
  readonly elsewhere: readonly Word[] | undefined;
  readonly onEdit: (change: Record<string, string>) => void;
}

export function ConfigWord({ word, elsewhere, onEdit }: Props): VNode {
  const theirs = elsewhere?.flatMap((one) => one.terms);
  const highest = Math.max(...word.terms.flatMap((term) => term.bits));
  const terms = [...word.terms].sort((one, other) => one.name.localeCompare(other.name));
  return (
    <article class="card word">
      <h3>
        {word.name} = <code>{word.value}</code>
      </h3>
      <BitButtons word={word} onFlip={(bit) => onEdit({ word: word.name, bit: String(bit) })} />
      <div class="terms">
        {terms.map((term) => {
          const there = theirs?.find(({ name }) => name === term.name);
          return (
            <TermRow
              key={term.name}
              term={term}
              set={word.set}
              width={highest < 32 ? 32 : WORD_BITS}
              moved={there?.layout === term.layout ? undefined : there}
              isOnlyHere={theirs !== undefined && there === undefined}
              onSet={(value) => onEdit({ term: term.name, value })}
            />
          );
        })}
      </div>
    </article>
  );
}

/** One stop for the Tab key; the arrows move between the bits. */
function BitButtons({ word, onFlip }: { word: Word; onFlip: (bit: number) => void }): VNode {
  const [focused, setFocused] = useState(0);
  return (
    <div
      class="bytes"
      role="toolbar"
      aria-label={`Bits of ${word.name}`}
      onKeyDown={(event) => {
        const step = STEPS[event.key];
        if (step !== undefined) {
          event.preventDefault();
          event.currentTarget.querySelectorAll("button")[WORD_BITS - 1 - focused - step]?.focus();
        }
      }}
    >
      {BYTES.map((lowest) => (
        <span key={lowest} class="byte">
          {[7, 6, 5, 4, 3, 2, 1, 0].map((index) => {
            const bit = lowest + index;
            const names = word.terms
              .filter((term) => term.bits.includes(bit))
              .map((term) => term.name);
            const label = `bit ${bit}, ${names.join(" and ") || "no term"}`;
            return (
              <button
                key={bit}
                type="button"
                class={names.length > 0 ? "named" : ""}
                title={label}
                aria-label={label}
                aria-pressed={word.set.includes(bit)}
                tabIndex={bit === focused ? 0 : -1}
                onFocus={() => setFocused(bit)}
                onClick={() => onFlip(bit)}
              >
                <small>{bit}</small>
              </button>
            );
          })}
        </span>
      ))}
    </div>
  );
}

interface RowProps {
  readonly term: Term;
  readonly set: readonly number[];
  readonly width: number;
  readonly moved: Term | undefined;
  readonly isOnlyHere: boolean;
  readonly onSet: (value: string) => void;
}

function TermRow({ term, set, width, moved, isOnlyHere, onSet }: RowProps): VNode {
  const place = (bit: number) => ({ right: `${(100 * bit) / width}%`, width: `${100 / width}%` });
  const isOn = term.bits.some((bit) => set.includes(bit));
  return (
    <div class={moved ? "term moved" : "term"}>
      <label>
        <code>{term.name}</code>
        {term.bits.length === 1 ? (
          <input type="checkbox" checked={isOn} onChange={() => onSet(isOn ? "0" : "1")} />
        ) : (
          <TermValue value={term.value} onSet={onSet} />
        )}
      </label>
      <span class={`strip of${width}`} aria-hidden="true">
        {moved?.bits.map((bit, index) => (
          <span key={`there${index}`} class="there" style={place(bit)} />
        ))}
        {term.bits.map((bit, index) => (
          <span key={index} class={set.includes(bit) ? "here on" : "here"} style={place(bit)} />
        ))}
      </span>
      <code class="quiet">{term.layout.replace(/.*:/, "")}</code>
      {(moved ?? (isOnlyHere || term.note)) && (
        <p class="small">
          {moved && <strong>Moves to {moved.layout} on the other machine. </strong>}
          {isOnlyHere && "The other machine lacks it. "}
          <span class="quiet">{term.note}</span>
        </p>
      )}
    </div>
  );
}

/** Keeps what is typed until the term's own value changes. */
function TermValue({ value, onSet }: { value: string; onSet: (value: string) => void }): VNode {
  const [draft, setDraft] = useState(value);
  useLayoutEffect(() => setDraft(value), [value]);
  return (
    <input
      value={draft}
      spellcheck={false}
      onInput={({ currentTarget }) => setDraft(currentTarget.value)}
      onChange={({ currentTarget }) => onSet(currentTarget.value)}
    />
  );
}
