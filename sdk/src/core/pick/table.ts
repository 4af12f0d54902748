import { isRendered, visibleText } from "../dom/text.ts";

type Cell = HTMLTableCellElement;

/** A cell's row and column as the reader sees them. A name that merged cells leave unsure is left out. */
export function cellNames(cell: Cell): { row?: string; column?: string } {
  const row = cell.parentElement;
  const table = cell.closest("table");
  if (!(row instanceof HTMLTableRowElement) || !table) return {};
  const columns = columnsIn(row);
  const header = headerRow(table);
  const inHeader = row === header || row.parentElement === table.tHead;
  const rowName = inHeader ? "" : nameOf(rowHeader(cell, row, columns));
  const columnName = header && !inHeader && cell.colSpan === 1 ? nameOf(columnHeader(header, columns.get(cell))) : "";
  return { ...(rowName && { row: rowName }), ...(columnName && { column: columnName }) };
}

function nameOf(cell: Cell | undefined): string {
  return cell ? visibleText(cell, 60) : "";
}

function headerRow(table: HTMLTableElement): HTMLTableRowElement | undefined {
  const first = table.rows[0];
  const allHeaders =
    first && [...first.cells].every((cell, i) => cell.localName === "th" || (i === 0 && !nameOf(cell)));
  return [...(table.tHead?.rows ?? [])].at(-1) ?? (allHeaders ? first : undefined);
}

function rowHeader(cell: Cell, row: HTMLTableRowElement, columns: Map<Cell, number>): Cell | undefined {
  const declared = [...row.cells].find((each) => each.scope === "row");
  if (declared) return declared;
  const first = [...row.cells].find((each) => columns.get(each) === 0);
  return cell.rowSpan === 1 && first?.rowSpan === 1 ? first : undefined;
}

function columnHeader(header: HTMLTableRowElement, column: number | undefined): Cell | undefined {
  for (const [cell, start] of columnsIn(header)) {
    const reachesRow = (cell.parentElement as HTMLTableRowElement).rowIndex + cell.rowSpan > header.rowIndex;
    if (start === column && cell.colSpan === 1 && reachesRow) return cell;
  }
  return undefined;
}

/** The first column of each cell down to this row, allowing for cells that span down from above. */
function columnsIn(last: HTMLTableRowElement): Map<Cell, number> {
  const columns = new Map<Cell, number>();
  const takenUntil: number[] = [];
  const rows = [...(last.parentElement?.children ?? [])].filter((each) => each instanceof HTMLTableRowElement);
  rows.slice(0, rows.indexOf(last) + 1).forEach((row, rowNumber) => {
    let column = 0;
    for (const cell of row.cells) {
      if (!isRendered(cell)) continue;
      while ((takenUntil[column] ?? 0) > rowNumber) column++;
      columns.set(cell, column);
      for (let i = 0; i < cell.colSpan; i++) takenUntil[column++] = rowNumber + (cell.rowSpan || rows.length);
    }
  });
  return columns;
}
