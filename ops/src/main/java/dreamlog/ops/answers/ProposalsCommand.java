package dreamlog.ops.answers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dreamlog.ops.cli.HomeCommand;
import dreamlog.ops.cli.NowOption;
import dreamlog.ops.cli.Shell;
import dreamlog.ops.cli.Terminal;
import dreamlog.pipeline.answers.Answers;
import dreamlog.pipeline.home.Config;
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
        ArrayNode proposals = Answers.list(context(home(), Config.Flags.NONE, now.clock(shell)));
        if (json) {
            terminal.json(proposals);
        } else if (proposals.isEmpty()) {
            terminal.line("No night has proposed anything yet.");
        } else {
            terminal.table(
                    Terminal.Tone.STRONG,
                    proposals.valueStream().map(ProposalsCommand::row).toList());
        }
        return 0;
    }

    private static List<String> row(JsonNode proposal) {
        String old = proposal.path("kind").asText().equals("replace")
                ? Excerpts.shortened(proposal.path("old").asText(), WIDTH) + " → "
                : "";
        return List.of(
                proposal.path("proposal").asText(),
                proposal.path("status").asText(),
                proposal.path("kind").asText(),
                old
                        + Excerpts.shortened(proposal.path("content").asText(), WIDTH)
                        + (proposal.has("private") ? " (private)" : ""));
    }
}
