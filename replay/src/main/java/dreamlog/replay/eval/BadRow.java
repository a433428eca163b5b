package dreamlog.replay.eval;

/** A row that cannot be scored. The message names the key, never the text. */
public final class BadRow extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    private final int index;

    BadRow(int index, String fault) {
        super(fault);
        this.index = index;
    }

    /** Its place among the rows, from 0. */
    public int index() {
        return index;
    }
}
