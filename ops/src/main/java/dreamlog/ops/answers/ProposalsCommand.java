package dreamlog.ops.answers;

import static java.util.Objects.requireNonNull;

import dreamlog.ops.cli.HomeCommand;
import dreamlog.ops.cli.NowOption;
import dreamlog.ops.cli.Shell;
import dreamlog.ops.cli.Terminal;
import dreamlog.pipeline.app.Dreamlog;
import dreamlog.pipeline.effects.Effects;
import dreamlog.pipeline.home.Config;
import dreamlog.projections.naming.Naming;
import dreamlog.projections.rendering.ChangeTerms;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.rendering.ListedProposal;
import dreamlog.projections.text.Excerpts;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "proposals",
        description = "List the proposed changes to memory and the merge questions, with what became of each.")
public final class ProposalsCommand extends HomeCommand {
    private static final int WIDTH = 90;

    @Mixin
    NowOption now = new NowOption();

    public ProposalsCommand(Shell shell) {
        super(shell);
    }

    @Override
    public Integer call() {
        List<ListedProposal> proposals = new Dreamlog(context(home(), Config.Flags.NONE, now.clock(shell)))
                .askTheLog(present -> {
                    Naming naming = present.naming();
                    return present.ledger().proposals().all().stream()
                            .map(proposal -> ListedProposal.of(
                                    proposal,
                                    Effects.outcomeOf(present.ledger().proposals(), proposal)
                                            .state(
                                                    present.ledger().facts()::withId,
                                                    present.context().now()),
                                    present.texts(),
                                    naming))
                            .toList();
                });
        if (json) {
            terminal.json(Json.of(proposals));
        } else if (proposals.isEmpty()) {
            terminal.line("No night has proposed anything yet.");
        } else {
            terminal.table(
                    Terminal.Tone.STRONG,
                    proposals.stream().map(ProposalsCommand::row).toList());
        }
        return 0;
    }

    private static List<String> row(ListedProposal proposal) {
        if (proposal instanceof ListedProposal.OfMerge merge) {
            return List.of(
                    requireNonNull(merge.question().get("proposal")).asText(),
                    merge.status(),
                    merge.kind(),
                    Excerpts.shortened(merge.content(), WIDTH));
        }
        ChangeTerms terms = ((ListedProposal.OfChange) proposal).terms();
        String old = terms.kind().matches("replace|rewrite")
                ? Excerpts.shortened(Excerpts.oneLine(requireNonNull(terms.old())), WIDTH) + " → "
                : "";
        return List.of(
                terms.proposal(),
                proposal.status(),
                terms.kind(),
                old + Excerpts.shortened(terms.content(), WIDTH) + (terms.confidential() ? " (private)" : ""));
    }
}
