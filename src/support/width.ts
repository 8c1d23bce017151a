import { eastAsianWidth } from 'get-east-asian-width';

/** The columns that text takes in a terminal. Combining marks take none. */
export function widthOf(text: string): number {
  if (!/[^ -~]/.test(text)) return text.length;
  let width = 0;
  for (const char of text.replace(/[\u0300-\u036f]|[\u200b-\u200d]|\u3099|\u309a|[\ufe00-\ufe0f]/g, ''))
    width += eastAsianWidth(char.codePointAt(0) as number);
  return width;
}
