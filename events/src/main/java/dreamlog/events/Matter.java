package dreamlog.events;

/** What a numbered proposal is about. */
public sealed interface Matter permits Change, Decisions.MergeQuestion {
    int number();
}
