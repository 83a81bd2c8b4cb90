<table:table><table:table-row table:number-rows-repeated="2">
<table:table-cell office:date-value="2026-04-13"/><table:table-cell><text:p>A</text:p></table:table-cell>
<table:table-cell office:value="-2.5"><text:p>-2,50</text:p></table:table-cell>
<table:table-cell table:number-columns-repeated="16000"/></table:table-row>
<table:table-row table:number-rows-repeated="1048000"><table:table-cell/></table:table-row></table:table>
