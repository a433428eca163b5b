package dreamlog.pipeline.chat;

import dreamlog.events.Change;
import dreamlog.pipeline.reader.Tidier;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.rendering.ProposalLines;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The reply to {@code /dream tidy}: what has just been shortened, and a screenful of what waits for a yes. */
record Rewrites(View view) {
    private static final int ASKED = 3;

    List<String> reply(boolean failed) {
        ProposalLines lines = view.lines();
        Instant since = view.context.now().minus(Dream.PATIENCE);
        List<Proposal> waiting = Tidier.waiting(view.ledger, view.context.now());
        List<Proposal> asked = waiting.stream().limit(ASKED).toList();
        Stream<Proposal> done = view.ledger.proposals().changes().stream()
                .filter(one -> one.terms().kind() == Change.Kind.REWRITE
                        && one.unasked()
                        && one.createdAt().isAfter(since))
                .limit(View.CHOICES);
        List<String> reply = new ArrayList<>();
        Stream.concat(done, asked.stream())
                .flatMap(one -> lines.of(one).stream())
                .forEach(line -> reply.add(line.text()));
        if (!asked.isEmpty()) {
            reply.add(view.say(
                    "tidy.answer",
                    asked.stream().map(one -> String.valueOf(one.number())).collect(Collectors.joining(" "))));
        }
        if (waiting.size() > ASKED) {
            reply.add(view.say("tidy.more", waiting.size() - ASKED));
        }
        if (failed || reply.isEmpty()) {
            reply.add(view.say(failed ? "tidy.failed" : "tidy.nothing"));
        }
        return reply;
    }
}
