import type { Metadata } from "next";
import type { ComponentType, ReactNode } from "react";

/** A page that has no folder of its own under src/app. */
export type ListedPage = {
  path: string;
  metadata: Metadata;
  Layout?: ComponentType<{ children: ReactNode }>;
  content: ReactNode;
};
