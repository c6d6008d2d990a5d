{{- /* The statement of a walk. For each depth N, levelN holds the nodes first reached there, and pageN those of them that are returned. */ -}}
{{.Lookup}}
WITH [start IN [owner] WHERE start IS NOT NULL] AS level0, [] AS bridges0, 0 AS visited0, 0 AS listed0
{{- range .Outward}}
WITH *, CASE WHEN visited{{.Last}} <= $budget AND ($count OR listed{{.Last}} < $limit) THEN level{{.Last}} ELSE [] END AS frontier{{.N}}
{{- if .SameTime}}{{template "step at the same time" .}}{{else}}{{template "step" .}}{{end}}
WITH *, {{if .Stories}}CASE $kinds WHEN [] THEN level{{.N}} ELSE [n IN level{{.N}} WHERE any(kind IN labels(n) WHERE kind IN $kinds)] END{{else}}level{{.N}}{{end}} AS results{{.N}}
{{- if and .Stories (eq .N 1)}}{{template "page by shared stories" .}}{{else}}{{template "page" .}}{{end}}
WITH *, visited{{.Last}} + size(level{{.N}}) AS visited{{.N}}, listed{{.Last}} + size(page{{.N}}) AS listed{{.N}}
{{- end}}
{{- if .Via}}{{range .Inward}}{{template "step back" .}}{{end}}
WITH *, []{{range .Outward}} + hops{{.N}}{{end}} AS hops
{{- end}}
WITH visited{{.Depth}} AS visited, 0{{range .Outward}} + size(results{{.N}}){{end}} AS total,
  COLLECT {
    UNWIND ([]{{range .Outward}} + page{{.N}}{{end}})[..$limit] AS item
    WITH item, item[0] AS n RETURN [{{.Columns}}, item[1], item[2]]
  } AS items,
  {{if not .Via}}[]
  {{- else if .Stories}}COLLECT {
    UNWIND hops AS hop
    WITH hop[0] AS near, hop[1] AS far, startNode(hop[2]) AS story RETURN [{{id "near"}}, {{id "far"}}, story.key]
  }
  {{- else}}[hop IN hops | [r IN hop[2..] | {{.JobColumns}}]]{{end}} AS steps

{{- /* Each bridge is crossed once, and can only lead back to the last level. */}}
{{- define "step"}}
CALL (frontier{{.N}}, bridges{{.Last}}) {
  UNWIND frontier{{.N}} AS near
  MATCH {{.Passing "near"}}
  WITH DISTINCT bridge WHERE NOT bridge IN bridges{{.Last}}
  WITH bridge{{.Bridge}}
  RETURN collect(bridge) AS bridges{{.N}}
}
CALL (bridges{{.N}}, level{{.Last}}) {
  UNWIND bridges{{.N}} AS bridge
  MATCH {{.Passing "far"}}
{{- if and .Stories (eq .N 1)}}
  WITH far, count(*) AS shared WHERE NOT far IN level0
  RETURN collect(far) AS level1, collect(shared) AS shares
{{- else}}
  WITH DISTINCT far WHERE NOT far IN level{{.Last}}
  WITH far LIMIT $budget + 1
  RETURN collect(far) AS level{{.N}}
{{- end}}
}
{{- end}}

{{- /*
  The frontier's spans at a company are merged into disjoint periods: with first and last days sorted apart,
  a period ends wherever a last day is before the next first day. Each job there then needs one binary search.
*/}}
{{- define "step at the same time"}}
CALL (frontier{{.N}}, level{{.Last}}{{if ne .Last .BeforeLast}}, level{{.BeforeLast}}{{end}}) {
  UNWIND frontier{{.N}} AS near
  MATCH {{.Link "near" "link"}}{{.Job}}
  WITH bridge, {{firstDay "link"}} AS first, {{lastDay "link"}} AS last WHERE first <= last
  WITH bridge, first, last ORDER BY first
  WITH bridge, collect(first) AS firsts, collect(last) AS unsorted{{.Bridge}}
  WITH bridge, firsts, COLLECT { UNWIND unsorted AS last RETURN last ORDER BY last } AS lasts
  WITH bridge, firsts, lasts, [i IN range(1, size(firsts) - 1) WHERE lasts[i - 1] < firsts[i]] AS gaps
  WITH bridge, [i IN [0] + gaps | firsts[i]] AS opens, [i IN gaps + size(lasts) | lasts[i - 1]] AS closes,
    [power IN range(toInteger(log(size(gaps) + 0.5) / log(2)), 0, -1) | toInteger(2 ^ power)] AS strides
  MATCH {{.Link "far" "link"}}{{.Job}}
  WITH far, opens, closes, strides, {{firstDay "link"}} AS first, {{lastDay "link"}} AS last
  WHERE first <= last AND opens[0] <= last
    AND first <= closes[reduce(i = 0, stride IN strides | CASE WHEN opens[i + stride] <= last THEN i + stride ELSE i END)]
  WITH DISTINCT far WHERE NOT far IN level{{.Last}} AND NOT far IN level{{.BeforeLast}}
  WITH far LIMIT $budget + 1
  RETURN collect(far) AS level{{.N}}
}
{{- end}}

{{- define "page"}}
CALL (results{{.N}}, listed{{.Last}}) {
  UNWIND CASE WHEN listed{{.Last}} < $limit AND $afterDepth <= {{.N}} THEN results{{.N}} ELSE [] END AS n
{{- if .Stories}}
  WITH n, {{kind "n"}} AS kind, n.key AS key
  WHERE $afterDepth < {{.N}} OR kind > $afterKind OR (kind = $afterKind AND key > $after)
  WITH n ORDER BY kind, key LIMIT $limit
{{- else}}
  WITH n, n.key AS key WHERE $afterDepth < {{.N}} OR key > $after
  WITH n ORDER BY key LIMIT $limit
{{- end}}
  RETURN collect([n, {{.N}}, 0]) AS page{{.N}}
}
{{- end}}

{{- define "page by shared stories"}}
CALL (level1, shares) {
  UNWIND range(0, CASE WHEN $afterDepth <= 1 THEN size(level1) ELSE 0 END - 1) AS i
  WITH level1[i] AS n, shares[i] AS shared
  WITH n, shared, {{kind "n"}} AS kind, n.key AS key
  WHERE ($kinds = [] OR kind IN $kinds) AND ($afterDepth < 1 OR shared < $afterCount
    OR (shared = $afterCount AND (kind > $afterKind OR (kind = $afterKind AND key > $after))))
  WITH n, shared ORDER BY shared DESC, kind, key LIMIT $limit
  RETURN collect([n, 1, shared]) AS page1
}
{{- end}}

{{- /* Finds one hop [near, far, near's link, far's link] for each node of a level that a returned chain passes. */}}
{{- define "step back"}}
WITH *, [item IN page{{.N}} | item[0]]{{if lt .N .Depth}} + [hop IN hops{{.Next}} | hop[0]]{{end}} AS wanted{{.N}}
CALL (wanted{{.N}}, level{{.Last}}) {
  UNWIND CASE WHEN size(wanted{{.N}}) > 0 THEN wanted{{.N}} + level{{.Last}} ELSE [] END AS n
  WITH DISTINCT n
  WITH n, n IN wanted{{.N}} AS wanted
  MATCH {{.Link "n" "link"}}{{.Job}}
  WITH bridge, collect(CASE WHEN wanted THEN [n, link] END) AS fars, collect(CASE WHEN NOT wanted THEN [n, link] END) AS nears
  WHERE size(fars) > 0 AND size(nears) > 0
  WITH bridge, fars, nears{{.Bridge}}
  UNWIND fars AS far
{{- if .SameTime}}
  CALL (far, nears) {
    UNWIND nears AS near
    WITH near, near[1] AS a, far[1] AS b
    WITH near, [{{firstDay "a"}}, {{firstDay "b"}}] AS firsts, [{{lastDay "a"}}, {{lastDay "b"}}] AS lasts
    WHERE all(first IN firsts WHERE first <= lasts[0] AND first <= lasts[1])
    RETURN near LIMIT 1
  }
{{- else}}
  WITH far, nears[0] AS near
{{- end}}
  WITH far[0] AS n, collect([near[0], far[0], near[1], far[1]])[0] AS hop
  RETURN collect(hop) AS hops{{.N}}
}
{{- end}}
