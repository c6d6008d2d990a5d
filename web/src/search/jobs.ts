import type { JobFunction, JobStatus, Seniority } from "../generated/graphql";

export const seniorities: Record<Seniority, string> = {
  BOARD: "Board member",
  FOUNDER: "Founder",
  CHIEF: "Chief officer",
  VICE_PRESIDENT: "Vice president",
  DIRECTOR: "Director or head",
  MANAGER: "Manager",
  ADVISER: "Adviser",
  STAFF: "Staff",
};

export const jobFunctions: Record<JobFunction, string> = {
  GENERAL_MANAGEMENT: "General management",
  ENGINEERING: "Engineering",
  PRODUCT: "Product",
  SALES: "Sales",
  MARKETING: "Marketing",
  FINANCE: "Finance",
  OPERATIONS: "Operations",
  PEOPLE: "Human resources",
  LEGAL: "Legal",
};

export const jobStatuses: Record<JobStatus, string> = {
  CURRENT: "Held now",
  FORMER: "Ended",
  UNKNOWN: "Possibly held",
};
