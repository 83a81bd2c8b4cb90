<?xml version="1.0"?>
<c:Document xmlns:c="urn:iso:std:iso:20022:tech:xsd:camt.053.001.08"><c:BkToCstmrStmt><c:Stmt>
<c:Acct><c:Id><c:IBAN>ES0000000000000123456789</c:IBAN></c:Id><c:Ccy>EUR</c:Ccy></c:Acct>
<c:Bal><c:Tp><c:CdOrPrtry><c:Cd>OPBD</c:Cd></c:CdOrPrtry></c:Tp><c:Amt Ccy="EUR">1410.50</c:Amt><c:CdtDbtInd>CRDT</c:CdtDbtInd></c:Bal>
<c:Bal><c:Tp><c:CdOrPrtry><c:Cd>CLBD</c:Cd></c:CdOrPrtry></c:Tp><c:Amt Ccy="EUR">8000</c:Amt><c:CdtDbtInd>CRDT</c:CdtDbtInd><c:Dt><c:Dt>2026-05-31</c:Dt></c:Dt></c:Bal>
<c:Ntry><c:Amt Ccy="EUR">410.50</c:Amt><c:CdtDbtInd>DBIT</c:CdtDbtInd><c:Sts><c:Cd>BOOK</c:Cd></c:Sts><c:BookgDt><c:DtTm>2026-05-03T23:59:00-06:00</c:DtTm></c:BookgDt>
<c:NtryDtls><c:TxDtls><c:Amt Ccy="EUR">1.00</c:Amt><c:RltdPties><c:Cdtr><c:Pty><c:Nm>BED &amp; BATH</c:Nm></c:Pty></c:Cdtr></c:RltdPties></c:TxDtls></c:NtryDtls></c:Ntry>
<c:Ntry><c:Amt Ccy="EUR">7000.00</c:Amt><c:CdtDbtInd>CRDT</c:CdtDbtInd><c:BookgDt><c:Dt>2026-05-15</c:Dt></c:BookgDt><c:AddtlNtryInf>NOMINA</c:AddtlNtryInf></c:Ntry>
<c:Ntry><c:Amt Ccy="EUR">9.00</c:Amt><c:CdtDbtInd>DBIT</c:CdtDbtInd><c:Sts>PDNG</c:Sts></c:Ntry>
</c:Stmt></c:BkToCstmrStmt></c:Document>
