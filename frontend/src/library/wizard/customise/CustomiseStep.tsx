import { TEMPLATE } from "../steps/materials";
import { Shelf } from "../steps/Shelf";
import { SettingField } from "./SettingField";
import { type Customisation, idOf, usualOf, withValue } from "./settings";

type Props = {
  value: Customisation;
  onChange: (value: Customisation) => void;
  /** The draft's, which holds the template. */
  conversation: string;
};

/** A form of whatever settings the skill declares. */
export function CustomiseStep({ value, onChange, conversation }: Props) {
  return (
    <div className="space-y-8">
      {value.groups.map(({ heading, about, settings }) => {
        const isOfNames = settings.length > 2 && settings.every(({ kind }) => kind === "text");
        return (
          <section key={heading} className="space-y-3">
            <Heading text={heading} about={about} />
            <div className={`grid gap-x-4 ${isOfNames ? "gap-y-3 sm:grid-cols-2" : "gap-y-4"}`}>
              {settings.map((setting) => (
                <SettingField
                  key={idOf(setting)}
                  setting={setting}
                  usual={usualOf(setting, value)}
                  onValue={(given) => onChange(withValue(value, setting, given))}
                />
              ))}
            </div>
          </section>
        );
      })}
      {value.takes_template && (
        <section className="space-y-3">
          <Heading
            text="Your Word template"
            about="A letterhead or an old report will do. The new report keeps its logo, header, footer and styles."
          />
          <Shelf
            draft={conversation}
            folder={TEMPLATE}
            action="Choose a Word file"
            only=".docx,.dotx"
          />
        </section>
      )}
    </div>
  );
}

function Heading({ text, about }: { text: string; about?: string }) {
  return (
    <div className="space-y-0.5">
      <h3 className="font-semibold">{text}</h3>
      {about && <p className="text-sm text-soft">{about}</p>}
    </div>
  );
}
