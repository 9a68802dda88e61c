import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { api, body, type Schemas } from "../../../api/client";
import { useAttached } from "../../../files/queries";
import { SAMPLES } from "../steps/materials";
import { EMPTY, type Recipe } from "./recipe";

export type Sample = Schemas["SampleView"];
export type Reading = Schemas["SampleReading"];

/** The time of the list stands for the samples' contents, since one may have been replaced. */
export function useSamples(conversation: string) {
  const { data = [], dataUpdatedAt } = useAttached(conversation);
  const paths = data.map(({ path }) => path).filter((path) => path.startsWith(SAMPLES));
  return { paths, listedAt: dataUpdatedAt };
}

export function useSample(conversation: string, file: string) {
  const params = { path: { conversation }, query: { file } };
  return useQuery({
    queryKey: ["sample", conversation, file, useSamples(conversation).listedAt],
    queryFn: () => body(api.GET("/api/library/reports/{conversation}/sample", { params })),
    placeholderData: (last, query) => (query?.queryKey[2] === file ? last : undefined),
    staleTime: Number.POSITIVE_INFINITY,
  });
}

export function useReadings(conversation: string, { values, month_first }: Recipe) {
  // Names and units make no difference to what is read, and change at each key.
  const bare = values.map((one) => ({ ...one, name: one.id, unit: "" }));
  const asked = {
    params: { path: { conversation } },
    body: { ...EMPTY, values: bare, month_first },
  };
  return useQuery({
    queryKey: ["readings", asked, useSamples(conversation).listedAt],
    queryFn: ({ signal }) =>
      body(api.POST("/api/library/reports/{conversation}/readings", { ...asked, signal })),
    placeholderData: keepPreviousData,
    staleTime: Number.POSITIVE_INFINITY,
  });
}

export function prepareTemplate(conversation: string, wish: Schemas["TemplateWish"]) {
  const params = { path: { conversation } };
  return body(api.POST("/api/library/reports/{conversation}/template", { params, body: wish }));
}
