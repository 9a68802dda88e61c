import { useMemo } from "react";
import { useDrive } from "../../drive/queries";
import { foldersOf } from "../../files/entries";
import { useAttached } from "../../files/queries";
import { useSkills } from "../../library/queries";
import { useRoute } from "../../shell/route";
import { fileOffer, type Offer, skillOffer } from "./offers";

export function useSkillOffers(): Offer[] {
  const { data } = useSkills();
  return useMemo(() => data?.filter((skill) => skill.user_may_pick).map(skillOffer) ?? [], [data]);
}

/** The conversation's own come before the drive's, and a folder before its many files. */
export function useFileOffers(): Offer[] {
  const own = useAttached(useRoute().conversation).data;
  const drive = useDrive().data?.files;
  return useMemo(() => {
    const inDrive = drive?.map(({ path }) => ({ path: `drive/${path}` }));
    return [own ?? [], inDrive ?? []].flatMap((files) => [
      ...foldersOf(files).map((path) => fileOffer(path, "folder")),
      ...files.map(({ path }) => fileOffer(path, "file")),
    ]);
  }, [own, drive]);
}
