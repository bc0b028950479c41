/** A CI runner reads commands out of a job's log: to set variables, fail the job, or hide what follows. */

/** .NET's search for a prefix can skip invisible characters, so they hide no command and break none. */
const UNSEEN = String.raw`[\p{Cf}\p{Default_Ignorable_Code_Point}]*`;

/**
 * The first character of what counts anywhere in a line: `##[` of GitHub Actions, `##vso[` of Azure Pipelines,
 * `##teamcity[` and their like, and Travis CI's `travis_fold:`.
 */
const ANYWHERE = String.raw`#(?=${UNSEEN}#[\p{L}\p{Cf}\p{Default_Ignorable_Code_Point}]*\[)|t(?=ravis_(?:fold|time):)`;
/** GitHub's `::name` counts at the start of a line, which is where wrapping can put any word. */
const AS_WORD = String.raw`:(?<=(?<!\S)${UNSEEN}:)(?=${UNSEEN}:${UNSEEN}(?!ffff:)[a-z])`;
/** Buildkite's headings, which fold the log. */
const AS_LINE = String.raw`^(?=(?:---|\+\+\+|~~~|\^\^\^) )`;

const IN_ANY_TEXT = new RegExp(ANYWHERE, 'gu');
const IN_PROSE = new RegExp(`${ANYWHERE}|${AS_WORD}|${AS_LINE}`, 'gimu');

/** A space after its first character makes each command plain text. */
export function withoutCiCommands(text: string): string {
  return text.replace(IN_PROSE, '$& ');
}

/** For a format that can spell a character another way and lose nothing, and starts no line with cluster text. */
export function escapeCiCommands(text: string, escape: (character: string) => string): string {
  return text.replace(IN_ANY_TEXT, escape);
}
