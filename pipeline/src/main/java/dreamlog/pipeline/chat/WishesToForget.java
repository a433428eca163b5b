package dreamlog.pipeline.chat;

import dreamlog.events.Change;
import dreamlog.events.Finding.Mention;
import dreamlog.events.Saying;
import dreamlog.events.TextId;
import dreamlog.pipeline.commands.Requests;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.ledger.Evidence;
import dreamlog.projections.ledger.Testimony;
import dreamlog.projections.messages.Message;
import dreamlog.projections.people.Accounts;
import dreamlog.projections.settings.ChatTrust;
import dreamlog.projections.traits.Wishes;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** "Forget that I keep bees" opens the question that {@code /dream forget} would. Safe to repeat; use it only inside {@link Journal#write}. */
public record WishesToForget(Context context, Journal journal) {
    /** The fact may be learned some nights after the wish, where the reader is behind. */
    private static final Duration LATELY = Duration.ofDays(7);

    public void ask() {
        Testimony testimony = journal.ledger().testimony();
        Map<Long, List<Mention>> linked = testimony
                .all()
                .filter(one -> one.forget() && stands(one))
                .map(Evidence::mention)
                .sorted(Comparator.comparing(Mention::subject))
                .collect(Collectors.groupingBy(Mention::message, TreeMap::new, Collectors.toList()));
        linked.forEach((id, mentions) -> testimony.saying(id).ifPresent(said -> ask(said, mentions, "")));

        ChatTrust trust = new ChatTrust(context.settings());
        List<Message> recent = journal.ledger().messages().all().stream()
                .filter(message -> message.at().plus(LATELY).isAfter(context.now())
                        && !message.at().isAfter(context.now())
                        && !message.withdrawn()
                        && message.speech()
                                .filter(speech -> !speech.forwarded())
                                .isPresent()
                        && trust.trusts(message.chat())
                        && !linked.containsKey(message.id()))
                .sorted(Comparator.comparingLong(Message::id))
                .toList();
        journal.texts()
                .expect(recent.stream()
                        .map(message -> message.speech().orElseThrow().words())
                        .toList());
        recent.forEach(message -> journal.texts()
                .find(message.speech().orElseThrow().words())
                .flatMap(Wishes::toForget)
                .ifPresent(words -> ask(message.saying(), List.of(), words)));
    }

    /** Until it has been asked about, or its speaker has told the fact again. */
    private boolean stands(Evidence wish) {
        Testimony testimony = journal.ledger().testimony();
        Saying said = testimony.sayingOf(wish);
        TextId subject = wish.mention().subject();
        boolean asked = journal.ledger().proposals().changes().stream()
                .anyMatch(question -> question.terms().kind() == Change.Kind.FORGET
                        && !question.createdAt().isBefore(said.at())
                        && question.facts().anyMatch(id -> id == subject.seq()));
        return !asked
                && !testimony.withdrawn(said.id())
                && testimony.about(subject).stream()
                        .noneMatch(other -> other.mention().confirms()
                                && testimony.sayingOf(other).at().isAfter(said.at())
                                && Accounts.voiceOf(testimony.sayingOf(other)).equals(Accounts.voiceOf(said)));
    }

    private void ask(Saying said, List<Mention> linked, String words) {
        View view = new View(context, journal, Accounts.voiceOf(said), "");
        new ForgetQuestions(view, new Requests(context, journal, view.actor(), true))
                .askedFor(linked, words, said.at());
    }
}
