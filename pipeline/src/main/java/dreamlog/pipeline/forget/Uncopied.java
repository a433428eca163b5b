package dreamlog.pipeline.forget;

import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.ForeignDb;
import dreamlog.pipeline.sources.chats.Decorations;
import dreamlog.pipeline.sources.chats.StateDb;
import dreamlog.projections.forgetting.Allusions;
import dreamlog.projections.forgetting.Traces;
import java.nio.file.Files;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a forget must keep out of the log, of all that {@code state.db} holds. Messages that we never copied could be
 * copied later, when a window or the trust is widened. It touches no journal, so it can be sought on another core.
 */
final class Uncopied {
    /** The parts of messages that hold a trace, and the agent's questions that do. */
    final Set<String> texts = new HashSet<>();

    /** The words of the messages that may say it otherwise. */
    final Set<String> alluding = new HashSet<>();

    /** The time of the newest message that is to stay out. */
    Instant until = Instant.EPOCH;

    boolean unreadable;

    /** @param chat a chat that is being forgotten whole */
    Uncopied(Context context, Traces traces, Allusions allusions, @Nullable String chat) {
        if (!Files.exists(context.home().stateDb())) {
            return;
        }
        try (StateDb db = new StateDb(context.home().stateDb(), context.patience())) {
            db.everyTurn(
                    chat == null ? traces.sieve().or(allusions.sieve()) : content -> true,
                    heard -> take(heard, traces, allusions, chat),
                    // The answer to one of these may be copied later, or not even be given yet.
                    question -> Stream.of(question).filter(traces).forEach(texts::add));
        } catch (ForeignDb.Unreadable e) {
            // We cannot tell which of its messages to keep out, so all that it may hold by now stay out.
            until = Collections.max(List.of(until, context.now()));
            unreadable = true;
        }
    }

    private void take(StateDb.Heard heard, Traces traces, Allusions allusions, @Nullable String chat) {
        boolean traced = traces.test(heard.content());
        if (!traced && allusions.test(heard.content())) {
            Decorations.peel(heard.content(), heard.chat().source(), heard.shared())
                    .filter(parts -> allusions.test(parts.words()))
                    .ifPresent(parts -> alluding.add(parts.words()));
        }
        if (traced || (chat != null && chat.equals(heard.chat().id()))) {
            until = Collections.max(List.of(until, heard.at()));
        }
        if (traced) {
            Decorations.peel(heard.content(), heard.chat().source(), heard.shared())
                    .ifPresent(parts -> Stream.of(parts.words(), parts.quote(), parts.speaker())
                            .filter(part -> part != null && traces.test(part))
                            .forEach(texts::add));
        }
    }
}
