import "../../styles/class/pages.css";
import { type FrameProps, PageFrame } from "../common/page-frame";

/** What the pupil's and the teacher's pages have in common. */
export function ClassFrame(props: FrameProps) {
  return <PageFrame {...props} class="class-page" />;
}
