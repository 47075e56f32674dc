export const TAB = 0x09;
export const NEWLINE = 0x0a;
export const RETURN = 0x0d;
export const BLANK = 0x20;
export const QUOTE = 0x22;
export const APOSTROPHE = 0x27;
export const PLUS = 0x2b;
export const COMMA = 0x2c;
export const MINUS = 0x2d;
export const SEMICOLON = 0x3b;
export const BACKSLASH = 0x5c;

/** Bytes that UTF-8 never uses. */
export const CELL_END = 0xfe;
export const ROW_END = 0xff;
