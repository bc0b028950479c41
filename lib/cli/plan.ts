import { Command } from 'commander';
import { rehearse } from '@/lib/rehearse/rehearse';
import { planReport } from '@/lib/report/content/plan';
import { originOf } from '@/lib/report/origin';
import { withSource } from './connect';
import { EXIT } from './exit';
import { addClusterOptions, addDumpOption, addTargetOptions, type SourceOptions } from './options';
import { addOutputOptions, printAnswer, type Answer, type OutputOptions } from './output';
import { addPlanOptions } from './plan-options';
import { addProposalOptions, parseProposal, shownPlan, type ProposalOptions } from './proposal';
import { formatProposal } from './text/proposal';
import { formatRehearsal } from './text/rehearsal';
import { rehearsalSections } from './plan/rehearsal-report';

type Options = SourceOptions & OutputOptions & ProposalOptions & { rehearse?: boolean };

export function planCommand(): Command {
  const command = new Command('plan').description(
    'show what a teardown would remove, and in what order, changing nothing',
  );
  for (const add of [addTargetOptions, addPlanOptions, addProposalOptions]) add(command);
  for (const add of [addOutputOptions, addDumpOption, addClusterOptions]) add(command);
  command.option('--rehearse', 'also play the plan, and a plain kubectl delete, on a copy in memory');
  return command.action(plan).addHelpText(
    'after',
    `
Examples:
  teardown plan xcluster/platform --rehearse
  teardown plan namespace/team -o json
  teardown plan xcluster/platform -o html > plan.html
  teardown plan -f examples/ --exclude providerconfig --keep-going
  teardown plan xeks/prod --include-users --from dump.yaml`,
  );
}

async function plan(words: string[], options: Options): Promise<void> {
  const propose = await parseProposal(words, options, { mayResume: false });
  await withSource(options, async (opened) => {
    const { source } = opened;
    const proposal = await propose(opened);
    const { left, excluded } = proposal;
    const shown = shownPlan(proposal);
    const rehearsal = options.rehearse
      ? await rehearse(source.graph, proposal.plan, source.clock.now())
      : undefined;
    const answer: Answer = {
      text: () => [formatProposal(proposal), ...(rehearsal ? [formatRehearsal(rehearsal)] : [])].join('\n\n'),
      json: () => ({ ...shown, left, excluded, rehearsal }),
      report() {
        const report = planReport(shown, originOf(source, options.messages), { left });
        return rehearsal
          ? { ...report, sections: [...report.sections, ...rehearsalSections(rehearsal)] }
          : report;
      },
    };
    await printAnswer(answer, options);
    process.exitCode = shown.blockers.length > 0 ? EXIT.blocked : EXIT.done;
  });
}
