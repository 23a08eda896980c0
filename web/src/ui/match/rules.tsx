import "../../styles/match/rules.css";

export function Rules() {
  return (
    <ol class="match-rules" aria-label="The rules">
      <li>Both teams secretly place a few cells, at home or near their own life.</li>
      <li>The cells land and grow. A newborn takes the colour of most of its parents.</li>
      <li>Die out and you lose. After the last round, the larger side wins.</li>
    </ol>
  );
}
