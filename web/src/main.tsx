import { createRoot } from "react-dom/client";
import { createBrowserRouter, RouterProvider } from "react-router";
import { InterlocksPage } from "./boards/Interlocks";
import { RevolvingDoorPage } from "./boards/RevolvingDoorPage";
import { CompanyPage } from "./entity/CompanyPage";
import { MinisterPage } from "./entity/MinisterPage";
import { PersonPage } from "./entity/PersonPage";
import { CompaniesPage, MinistersPage, PeoplePage, StoriesPage } from "./overview/Directories";
import { OverviewPage } from "./overview/OverviewPage";
import { ReviewPage } from "./review/ReviewPage";
import { AdIdPage } from "./search/AdIdPage";
import { SearchPage } from "./search/SearchPage";
import { Shell } from "./shell/Shell";
import { ChangesPage } from "./sources/ChangesPage";
import { SourcesPage } from "./sources/SourcesPage";
import { StoryPage } from "./story/StoryPage";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/forms.css";
import "./styles/layout.css";
import "./styles/content.css";
import "./styles/graph.css";
import "./styles/panels.css";
import "./styles/finders.css";
import "./styles/review.css";
import "./styles/boards.css";
import "./styles/sources.css";
import { IntroductionsPage } from "./tools/IntroductionsPage";
import { PathPage } from "./tools/PathPage";
import { WhitespacePage } from "./tools/WhitespacePage";
import { Heading, NotFound } from "./ui/Heading";

const pages = [
  { index: true, Component: OverviewPage },
  { path: "search", Component: SearchPage },
  { path: "ad-id", Component: AdIdPage },
  { path: "companies", Component: CompaniesPage },
  { path: "people", Component: PeoplePage },
  { path: "ministers", Component: MinistersPage },
  { path: "stories", Component: StoriesPage },
  { path: "company", Component: CompanyPage },
  { path: "person", Component: PersonPage },
  { path: "minister", Component: MinisterPage },
  { path: "story", Component: StoryPage },
  { path: "path", Component: PathPage },
  { path: "introductions", Component: IntroductionsPage },
  { path: "whitespace", Component: WhitespacePage },
  { path: "review", Component: ReviewPage },
  { path: "interlocks", Component: InterlocksPage },
  { path: "revolving-door", Component: RevolvingDoorPage },
  { path: "sources", Component: SourcesPage },
  { path: "changes", Component: ChangesPage },
  { path: "*", element: <NotFound what="page" /> },
];
const errorElement = (
  <Heading kicker="Error" title="This page could not be shown" lede="Reload it. The server may have been updated." />
);
const router = createBrowserRouter([{ Component: Shell, children: [{ errorElement, children: pages }] }]);

createRoot(document.getElementById("root")!).render(<RouterProvider router={router} />);
