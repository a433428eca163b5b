package dreamlog.projections.forgetting;

import dreamlog.events.TextId;
import dreamlog.events.Texts;
import dreamlog.events.Voice;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.ledger.Forgets;
import dreamlog.projections.ledger.Forgets.Bar;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.messages.Message;
import dreamlog.projections.text.Fingerprints;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps forgotten statements out of the log, as they were written and in other words. */
public final class ForgottenTexts {
    /** Nothing longer is a fact or an entry, so it is compared only as written. */
    private static final int LONGEST = 20_000;

    private static final String SENSITIVE = "*sensitive";

    /** As far back as a conversation's words are likely to return in the agent's. */
    private static final int RECENT_MESSAGES = 200;

    private final Ledger ledger;
    private final Texts texts;
    private final UnaryOperator<String> digests;
    private final Gists gists = new Gists();

    /** The digests are keyed, so that nobody can test a guess against them. */
    public ForgottenTexts(Ledger ledger, Texts texts, UnaryOperator<String> digests) {
        this.ledger = ledger;
        this.texts = texts;
        this.digests = digests;
    }

    /** The keyed form of a text's fingerprint. */
    public String fingerprint(String text) {
        return digests.apply(Fingerprints.plain(text));
    }

    /** The digest that bars a statement's rewordings. */
    public Optional<String> digestOf(String statement) {
        return gists.of(statement).map(digests);
    }

    /**
     * The forget that keeps a text out, unless a person has said it afresh.
     *
     * @param edited whether it may be a barred text with a word put in
     */
    public Optional<Bar> on(String text, boolean edited) {
        Forgets forgets = ledger.forgets();
        if (!forgets.barsAnything()) {
            return Optional.empty();
        }
        Optional<Bar> exact = forgets.bar(fingerprint(text));
        if (exact.isPresent() || text.length() > LONGEST) {
            return exact.filter(bar -> !bar.saidAgain());
        }
        return digestsWithin(text, edited)
                .flatMap(digest -> forgets.bar(digest).filter(bar -> !storedAgain(digest, bar)).stream())
                .findFirst();
    }

    /** The digest that marks a message as one that may say a forgotten thing in other words. */
    public String allusion(String words) {
        return fingerprint("alludes\n" + words);
    }

    /** Whether a message is so marked, and was said before that forget. */
    public boolean alludes(String words, Instant at) {
        Forgets forgets = ledger.forgets();
        return !at.isAfter(forgets.heardUntil())
                && forgets.bar(allusion(words))
                        .filter(bar -> !at.isAfter(bar.heardUntil()))
                        .isPresent();
    }

    /** Whether a message is older than a forget of something sensitive, and was copied only after it. */
    public boolean predatesASensitiveForget(Message message) {
        return Stream.of(sensitiveOf(null), sensitiveOf(message.voice()))
                .flatMap(key -> ledger.forgets().bar(key).stream())
                .anyMatch(bar -> message.id() > bar.purge() && bar.follows(message.chat(), message.at()));
    }

    /** What is barred in place of a text when it was sensitive. A member's forget keeps to their own words, and so does this. */
    public static String sensitiveOf(@Nullable Voice member) {
        return member == null ? SENSITIVE : SENSITIVE + " " + member.account();
    }

    /** The words of the live facts, the latest messages and their speakers. It is good until the next forget. */
    public HeardWords heardWords() {
        return new HeardWords(() -> {
            List<TextId> held = Stream.concat(
                            ledger.facts().live().stream().map(Fact::text),
                            ledger.messages().all().stream()
                                    .sorted(Comparator.comparingLong(Message::id)
                                            .reversed())
                                    .limit(RECENT_MESSAGES)
                                    .flatMap(message -> message.speech().stream())
                                    .flatMap(speech -> speech.texts().stream()))
                    .toList();
            texts.expect(held);
            return held.stream().flatMap(text -> texts.find(text).stream());
        });
    }

    /** Only a person's word lets such a fact in after the forget. */
    private boolean storedAgain(String digest, Bar bar) {
        return ledger.facts().live().stream()
                .filter(fact -> fact.text().seq() > bar.purge())
                .flatMap(fact -> texts.find(fact.text()).stream())
                .anyMatch(text -> digestsWithin(text, false).anyMatch(digest::equals));
    }

    private Stream<String> digestsWithin(String text, boolean edited) {
        return gists.within(text, edited).map(digests);
    }
}
