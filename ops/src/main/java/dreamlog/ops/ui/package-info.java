/** The local web page: its command, its routes, and what a person can do on it. */
@NullMarked
package dreamlog.ops.ui;

import org.jspecify.annotations.NullMarked;
