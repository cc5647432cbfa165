import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { Checked } from "./engine/api";
import { type Result, useResult } from "./engine/useResult";
import { CopyButton } from "./parts/CopyButton";
import { Link, showView } from "./parts/Link";
import { MachinePanel } from "./parts/MachinePanel";
import { QuestionPanel } from "./parts/QuestionPanel";
import { chosenMachine } from "./state/machines";
import { asked, FIRST_VISIT, PageContext, type State, usePage, VIEWS } from "./state/state";
import { type Address, linkTo, LONGEST_ADDRESS, useAddress } from "./state/useAddress";
import { AnswerView } from "./views/AnswerView";
import { BitsView } from "./views/BitsView";
import { CompareView } from "./views/CompareView";
import { MachineView } from "./views/MachineView";
import { MatrixView } from "./views/MatrixView";
import { PlanView } from "./views/PlanView";
import { RulesView } from "./views/RulesView";

/** A line of mail may have no more characters (RFC 5322). */
const LONGEST_TO_MAIL = 998;

export function App(): VNode {
  const address = useAddress();
  return (
    <PageContext.Provider value={address}>
      <Header address={address} />
      {address.ready && <Workbench />}
      <footer>
        pmucaps {BUILT.version}. A refusal is certain, and unknown is said, not guessed.
      </footer>
    </PageContext.Provider>
  );
}

function Header({ address }: { address: Address }): VNode {
  const length = address.length.toLocaleString("en");
  return (
    <header>
      <div class="title">
        <h1>
          <Link to={FIRST_VISIT} href="#">
            pmucaps
          </Link>
        </h1>
        <p>
          Why does perf fail, and what works?{" "}
          <span class="quiet">
            This page makes no network request: nothing that you paste leaves your browser.
          </span>
        </p>
        <CopyButton text={() => linkTo(address.state)} label="Copy link" primary />
      </div>
      <div role="status">
        {address.length > LONGEST_TO_MAIL && (
          <p class="notice warning">
            {address.length > LONGEST_ADDRESS
              ? "This is too much for a link, and a reload will lose it. Send the files themselves."
              : `The link has ${length} characters, which is too long to mail: a line holds ${LONGEST_TO_MAIL}. Attach it as a text file.`}
          </p>
        )}
        {address.problem && (
          <p class="notice error">This link cannot be opened: {address.problem}.</p>
        )}
      </div>
    </header>
  );
}

function Workbench(): VNode {
  const { state } = usePage();
  const machine = chosenMachine(state);
  const hasQuestion = /\S/.test(state.question);
  const checked = useResult(
    machine && hasQuestion ? { call: "check", machine, texts: asked(state) } : undefined,
  );
  const { caller, paranoid } = state;
  const overview = useResult(machine && { call: "machine", machine, texts: { caller, paranoid } });
  useEffect(() => {
    document.title = `pmucaps: ${state.rule || "why does perf fail?"}`;
    // On a phone, a link to a rule would open on the empty boxes.
    if (state.rule) {
      showView();
    }
  }, [state.rule]);
  return (
    <main class="workbench">
      <div class="inputs">
        <QuestionPanel checked={checked} overview={overview.value} />
        <MachinePanel overview={overview} />
      </div>
      <div class="results">
        <nav aria-label="Views">
          {Object.entries(VIEWS).map(([view, name]) => (
            <Link
              key={view}
              to={{ view: view as State["view"], search: "" }}
              href={`#view=${view}`}
              current={view === state.view}
            >
              {name}
            </Link>
          ))}
        </nav>
        <section id="view" aria-label={VIEWS[state.view]} tabIndex={-1}>
          {state.view === "machine" ? (
            <MachineView overview={overview} />
          ) : (
            <View checked={checked} />
          )}
        </section>
      </div>
    </main>
  );
}

function View({ checked }: { checked: Result<Checked> }): VNode {
  switch (usePage().state.view) {
    case "bits":
      return <BitsView checked={checked} />;
    case "plan":
      return <PlanView />;
    case "matrix":
      return <MatrixView />;
    case "compare":
      return <CompareView />;
    case "rules":
      return <RulesView />;
    default:
      return <AnswerView checked={checked} />;
  }
}
