package dreamlog.pipeline.judge;

import dreamlog.events.Event;
import dreamlog.events.JudgeEvent.JudgeFailed;
import dreamlog.events.JudgeEvent.Opinion;
import dreamlog.events.JudgeEvent.PairSent;
import dreamlog.events.JudgeEvent.VerdictRecorded;
import dreamlog.events.NightEvent.Verdict;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.ForeignDb;
import dreamlog.pipeline.journal.Journal;
import dreamlog.pipeline.judge.providers.Provider;
import dreamlog.pipeline.judge.providers.Question;
import dreamlog.pipeline.judge.providers.Reply;
import dreamlog.pipeline.models.Retries;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.ledger.NightInput;
import dreamlog.projections.settings.Setting;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;

/** Puts a night's open cases to the providers. Each attempt is on disk before it leaves, and each answer as soon as it is back. */
final class Asking {
    private final Context context;
    private final Journal journal;
    private final NightInput input;
    private final Budget budget;
    private final List<ProviderSession> sessions;
    private final ForgetCheck forgetCheck;
    private final Workers workers = new Workers();
    private final Semaphore turnstile = new Semaphore(1);
    private final Map<OutgoingPair, Verdict> verdicts = new ConcurrentHashMap<>();
    private final Set<OutgoingPair> sent = new HashSet<>();
    private final Set<OutgoingPair> withdrawn = new HashSet<>();
    private boolean storeUnreadable;

    Asking(
            Context context,
            Journal journal,
            NightInput input,
            List<Provider> providers,
            Budget budget,
            JudgeTimes times) {
        this.context = context;
        this.journal = journal;
        this.input = input;
        this.budget = budget;
        sessions = providers.stream()
                .map(provider -> new ProviderSession(provider, budget, times))
                .toList();
        forgetCheck = new ForgetCheck(context, journal);
    }

    Map<OutgoingPair, Verdict> ask(List<OutgoingPair> cases) {
        Queue<OutgoingPair> waiting = new ConcurrentLinkedQueue<>(cases);
        workers.run(
                Collections.nCopies(cases.size(), () -> askNext(waiting)),
                done -> context.reporter().progress("Judging", done, cases.size()));
        if (allOff()) {
            budget.stop("providers_off");
        } else if (sessions.stream().noneMatch(ProviderSession::open)
                && verdicts.size() < cases.size()
                && !budget.exhausted()) {
            budget.stop("circuit_open");
        }
        sessions.forEach(session -> session.warning().ifPresent(context.reporter()::warn));
        // A fact may have been forgotten while its last question was under way.
        journal.write(() -> sent.stream().filter(asked -> !clears(asked)).toList())
                .forEach(verdicts::remove);
        return verdicts;
    }

    /** The turnstile is held until a case's first attempt is admitted, so that the caps cut the cases off in their order. */
    private void askNext(Queue<OutgoingPair> waiting) {
        try {
            turnstile.acquire();
            AtomicBoolean passed = new AtomicBoolean();
            Runnable pass = () -> turnstile.release(passed.getAndSet(true) ? 0 : 1);
            askAround(waiting.remove(), pass);
            pass.run();
        } catch (InterruptedException e) {
            throw new Retries.Interrupted();
        }
    }

    /** Any usable answer is final, however unsure. */
    private void askAround(OutgoingPair asked, Runnable admitted) throws InterruptedException {
        for (ProviderSession session : sessions) {
            Optional<Opinion> opinion = session.ask(attempt -> send(asked, session, attempt, admitted));
            if (opinion.isPresent()) {
                verdicts.put(asked, asked.verdict(session.provider().name(), opinion.get()));
                return;
            }
        }
    }

    private Optional<Reply> send(OutgoingPair asked, ProviderSession session, int attempt, Runnable admitted) {
        try {
            if (!budget.admit()) {
                return Optional.empty();
            }
            admitted.run();
            Optional<Long> request =
                    workers.call(() -> journal.write(() -> announce(asked, session.provider(), attempt)));
            if (request.isEmpty()) {
                budget.refund();
                return Optional.empty();
            }
            Reply reply = session.provider().ask(asked.question(), session.attemptLimit());
            budget.settle(reply.costUsd());
            workers.call(() -> journal.write(() -> journal.add(ending(request.get(), reply))));
            return Optional.of(reply);
        } catch (InterruptedException e) {
            throw new Retries.Interrupted();
        }
    }

    /** The request's sequence number; empty if it must not leave after all. */
    private Optional<Long> announce(OutgoingPair asked, Provider provider, int attempt) {
        if (!clears(asked) || budget.timeLeft().isZero()) {
            return Optional.empty();
        }
        sent.add(asked);
        Fact fact = asked.pair().fact();
        String key = asked.cacheKey(provider, journal.log().digests());
        return Optional.of(journal.add(sealer -> new PairSent(
                        input.opened().night(),
                        context.now(),
                        input.settings().text(Setting.JUDGE_MODE),
                        fact.id(),
                        fact.ref(),
                        fact.text(),
                        asked.pair().message().id(),
                        asked.pair().paths(),
                        provider.name(),
                        provider.model(),
                        Question.WORDING,
                        attempt,
                        key,
                        sealer.seal(asked.question().text())))
                .seq());
    }

    private boolean clears(OutgoingPair asked) {
        if (storeUnreadable) {
            return false;
        }
        try {
            if (!forgetCheck.clears(asked.pair())) {
                withdrawn.add(asked);
            }
            return !withdrawn.contains(asked);
        } catch (ForeignDb.Unreadable e) {
            storeUnreadable = true;
            budget.stop("store_unreadable");
            context.reporter()
                    .warn("The judge stopped, because it could not check for forgotten facts. " + e.getMessage());
            return false;
        }
    }

    private static Event ending(long request, Reply reply) {
        Opinion opinion = reply.opinion();
        return opinion == null
                ? new JudgeFailed(
                        request, reply.outcome().code(), reply.ending().status(), reply.costUsd())
                : new VerdictRecorded(request, opinion, reply.model(), reply.costUsd());
    }

    boolean allOff() {
        return sessions.stream().allMatch(ProviderSession::off);
    }

    /** The cases whose fact or message was erased while the night ran. */
    Set<OutgoingPair> withdrawn() {
        return withdrawn;
    }

    int sent() {
        return sent.size();
    }

    /** By provider. */
    Map<String, Map<String, Integer>> outcomes() {
        Map<String, Map<String, Integer>> outcomes = new TreeMap<>();
        sessions.stream()
                .filter(session -> !session.outcomes().isEmpty())
                .forEach(session -> outcomes.put(session.provider().name(), session.outcomes()));
        return outcomes;
    }
}
