import { useMutation, useQuery } from "@tanstack/react-query";
import { api, body, type Schemas } from "../api/client";
import { currentConversation, STARTING, sendMessage } from "../conversations/queries";
import { usableSkills } from "../library/queries";
import { warnOfFailure } from "../shell/Notices";

export type Sample = Schemas["Sample"] & { skill: string; title: string; hasFolder: boolean };

export function useSamples() {
  return useQuery({
    ...usableSkills,
    select: samplesOf,
  });
}

/** A sample with a folder of reports shows the most, so it leads. */
function samplesOf(skills: Schemas["SkillEntry"][]): Sample[] {
  return skills
    .flatMap(({ name, title, sample }) =>
      sample
        ? { ...sample, skill: name, title, hasFolder: /^[^.]+$/.test(sample.files ?? "") }
        : [],
    )
    .sort((a, b) => +b.hasFolder - +a.hasFolder);
}

export function useTrySample() {
  return useMutation({
    mutationKey: STARTING,
    async mutationFn(skill: string) {
      const id = await currentConversation();
      const params = { path: { id, skill } };
      const sample = await body(api.POST("/api/conversations/{id}/samples/{skill}", { params }));
      await sendMessage(id, sample.request);
    },
    onError: warnOfFailure,
  });
}
