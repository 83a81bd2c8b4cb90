//! The simulated loan application. A model starts one and asks how it stands; every step is the person's.

mod model_summary;
mod status;
mod steps;
mod view;

pub(super) use status::{ConsultarSolicitud, IniciarSolicitudPrestamo};
pub(super) use steps::{
    AceptarTerminos, AutorizarConClave, CalcularPlanes, CapturarCuentaDestino, CargarSolicitud, ElegirPlan,
    SolicitarNuevaClave,
};
