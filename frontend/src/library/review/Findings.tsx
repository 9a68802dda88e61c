import type { Schemas } from "../../api/client";
import { Badge, type Tone } from "../../controls/Badge";
import { useFirstFew } from "../../controls/useFirstFew";
import { groupedBy } from "../../grouping";
import { PlaceLink } from "../files/PlaceLink";
import { Revealed } from "../files/Revealed";
import type { Skill } from "../queries";

type Finding = Schemas["Finding"];
/** With a skill, each place opens in its file. */
type Props = { skill?: Skill; findings: Finding[] };

const TONES: Record<Finding["severity"], Tone> = { high: "bad", medium: "caution", low: "quiet" };
const SEVERITIES = Object.keys(TONES);
const KINDS: Record<Finding["kind"], string> = {
  download_and_run: "Downloading and running code",
  credentials: "Reading keys or passwords",
  sending_data: "Sending data out",
  obfuscation: "Disguised code",
  hidden_characters: "Hidden characters",
  subversion: "Instructions that may work against you",
  binary: "A file that cannot be read as text",
  unscanned: "Not scanned",
};

/** "1 high, 2 low". */
export function tally(findings: Finding[]): string {
  const groups = groupedBy(findings, ({ severity }): string => severity);
  return SEVERITIES.filter((severity) => groups.has(severity))
    .map((severity) => `${groups.get(severity)?.length} ${severity}`)
    .join(", ");
}

/** The gravest come first, and those that say the same thing are told once. */
export function Findings({ skill, findings }: Props) {
  const rank = ({ severity }: Finding) => SEVERITIES.indexOf(severity);
  const sorted = findings.toSorted((one, other) => rank(one) - rank(other));
  const groups = [...groupedBy(sorted, (one) => `${one.severity} ${one.explanation}`)];
  const grave = groups.filter(([key]) => key.startsWith("high")).length;
  const { shown, more } = useFirstFew(groups, Math.max(4, grave));
  return (
    <>
      <ul className="space-y-4 empty:hidden">
        {shown.map(([key, alike]) => (
          <Alike key={key} skill={skill} findings={alike} />
        ))}
      </ul>
      {more}
    </>
  );
}

function Alike({ skill, findings }: Props) {
  const { shown, more } = useFirstFew(findings, 3);
  if (!findings[0]) return null;
  const { kind, severity, explanation } = findings[0];
  return (
    <li className="space-y-1.5">
      <p className="flex flex-wrap items-center gap-2 font-medium">
        <Badge tone={TONES[severity]}>
          <span className="capitalize">{severity}</span>
        </Badge>
        {KINDS[kind]}
      </p>
      <p>{explanation}</p>
      {shown.map(({ file, line, excerpt }) => (
        <div key={`${file} ${line} ${excerpt}`} className="rounded-lg bg-panel px-3 py-2 text-xs/5">
          {skill ? (
            <PlaceLink skill={skill} path={file} line={line} remark={explanation} />
          ) : (
            <Revealed>{line ? `${file}, line ${line}` : file}</Revealed>
          )}
          <p className="font-mono">
            <Revealed>{excerpt}</Revealed>
          </p>
        </div>
      ))}
      {more}
    </li>
  );
}
