import { createContext } from "react";

/** The reply that some Markdown is part of, so that its links lead to that reply's files. */
export const InReply = createContext<{ run?: string; isUnderWay?: boolean }>({});
