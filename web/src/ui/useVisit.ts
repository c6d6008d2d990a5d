import { useState } from "react";
import { NavigationType, useLocation, useNavigationType } from "react-router";

/** Names one visit to a view. It changes whenever the address does, unless that only follows what the view shows. */
export function useVisit() {
  const { key } = useLocation();
  const follows = useNavigationType() === NavigationType.Replace;
  const [visit, setVisit] = useState(key);
  if (!follows && visit !== key) setVisit(key);
  return follows ? visit : key;
}
