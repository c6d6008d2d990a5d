export { holdsAdId as adIdIn } from "./adIds";
