// CFDI files, made to order.
export const OWN_RFC = "MUÑA900101AB1";

export interface Sale {
  number: number;
  date: string;
  /** A company's name, from which its RFC is made. */
  client: string;
  /** Whole pesos, a multiple of 25, so that its IVA has no cents. */
  base: number;
  onCredit?: boolean;
  /** Stands for the seals and the certificate, which are most of a real file. */
  seal?: string;
}

export function cfdi({ number, date, client, base, onCredit, seal = "" }: Sale): string {
  const iva = (base * 16) / 100;
  return `<?xml version="1.0" encoding="UTF-8"?>
<cfdi:Comprobante xmlns:cfdi="http://www.sat.gob.mx/cfd/4" Version="4.0" Folio="${number}" Fecha="${date}T10:00:00" Sello="${seal}" SubTotal="${base}" Moneda="MXN" Total="${base + iva}" TipoDeComprobante="I" MetodoPago="${onCredit ? "PPD" : "PUE"}" FormaPago="${onCredit ? "99" : "03"}">
<cfdi:Emisor Rfc="${OWN_RFC}" Nombre="ANA MUÑOZ" RegimenFiscal="626"/>
<cfdi:Receptor Rfc="${client.slice(0, 3)}010101AA1" Nombre="${client}" UsoCFDI="G03"/>
<cfdi:Conceptos><cfdi:Concepto Descripcion="Diseño"/></cfdi:Conceptos>
<cfdi:Impuestos><cfdi:Traslados><cfdi:Traslado Impuesto="002" Importe="${iva}"/></cfdi:Traslados></cfdi:Impuestos>
<cfdi:Complemento><tfd:TimbreFiscalDigital xmlns:tfd="http://www.sat.gob.mx/TimbreFiscalDigital" UUID="${String(number).padStart(8, "0")}-AAAA-4AAA-8AAA-AAAAAAAAAAAA"/></cfdi:Complemento>
</cfdi:Comprobante>`;
}
