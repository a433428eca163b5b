package dreamlog.pipeline.actions;

import dreamlog.pipeline.catchup.CatchUp;
import dreamlog.pipeline.forget.Forget;
import dreamlog.pipeline.forget.ForgetReport;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Journal;
import java.util.function.BiFunction;

/** One thing to forget. Show a person the {@link #preview} before {@link #erase}, which cannot be undone. */
public final class Forgetting {
    private final BiFunction<Forget, Journal, ForgetReport> request;

    private Forgetting(BiFunction<Forget, Journal, ForgetReport> request) {
        this.request = request;
    }

    public static Forgetting fact(NamedFact fact) {
        return new Forgetting((forget, journal) -> forget.fact(fact.refIfUnchanged(journal)));
    }

    public static Forgetting phrase(String phrase) {
        return new Forgetting((forget, journal) -> forget.phrase(phrase));
    }

    public static Forgetting chat(String id) {
        return new Forgetting((forget, journal) -> forget.chat(id.strip()));
    }

    /** Changes nothing. */
    public ForgetReport preview(Context context) {
        return run(context, true);
    }

    public ForgetReport erase(Context context) {
        return run(context, false);
    }

    private ForgetReport run(Context context, boolean dryRun) {
        return CatchUp.then(context, dryRun, journal -> request.apply(new Forget(context, journal), journal));
    }
}
